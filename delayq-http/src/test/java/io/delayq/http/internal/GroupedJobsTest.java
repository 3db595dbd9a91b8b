package io.delayq.http.internal;

import static io.delayq.http.internal.Answer.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupedJobsTest extends ApiFixture {
  @Override
  InstantSource storeClock() {
    return InstantSource.system();
  }

  @Test
  void everyWayOfGivingAJobTakesItsGroupAndEveryReplyShowsIt() {
    assertThat(post(TOPIC + "/check", "{'group':'x'}").json(200).fieldNames())
        .toIterable()
        .containsExactly("runAt");
    assertThat(post(JOBS, "{'id':'a','group':'订/x y'}").json(201).path("group").asText())
        .isEqualTo("订/x y");
    post(BATCH, "{'jobs':[{'id':'b','group':42},{'id':'c','group':null}]}").json(200);
    send("PUT", JOBS + "/d", "{'group':'acme'}").json(201);

    assertThat(get(JOBS).json(200).findValuesAsText("group"))
        .containsExactlyInAnyOrder("订/x y", "42", "acme");
    assertThat(get(JOBS + "/c").json(200).has("group")).isFalse();
    assertThat(post(CLAIM, "{'max':10}").json(200).findValuesAsText("group"))
        .containsExactlyInAnyOrder("订/x y", "42", "acme");
  }

  @Test
  void aSchedulesJobMayHaveAGroup() {
    send("PUT", "/v1/schedules/nightly", "{'every':'1d','topic':'orders','job':{'group':'acme'}}")
        .json(201);

    assertThat(get("/v1/schedules/nightly").json(200).at("/job/group").asText()).isEqualTo("acme");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'group':''                       | jobs[0].group "" must be 1-200 characters
          'group':'..'                     | jobs[0].group ".." must not be
          'group':'a\\r\\nb'               | it must be printable text
          'group':['a']                    | jobs[0].group is a list
          'headers':{'delayq-GROUP':'own'} | delayq-GROUP
          """)
  void aBadGroupIsRefusedAndSoIsItsHeader(String field, String complaint) {
    assertThat(post(BATCH, "{'jobs':[{" + field + "}]}").invalid()).contains(complaint);
    assertNothingStored();
  }

  @Test
  void aJobSaysWhatInItsGroupItWaitsFor() {
    send("PATCH", TOPIC, "{'groups':{'ordered':true}}").json(200);
    post(BATCH, "{'jobs':[{'id':'a','group':'g'},{'id':'b','group':'g'}]}").json(200);
    assertThat(post(CLAIM, "{'max':2}").ids()).containsExactly("a");
    assertThat(reasonOf("b")).isEqualTo(tree("{'waitingFor':'earlier_job','blockedBy':'a'}"));

    send("PATCH", TOPIC, "{'groups':{'concurrency':1}}").json(200);
    assertThat(reasonOf("b")).isEqualTo(tree("{'waitingFor':'group_limit'}"));

    send("PATCH", TOPIC + "/groups/g", "{'paused':true}").json(200);
    assertThat(reasonOf("b")).isEqualTo(tree("{'waitingFor':'group_paused'}"));
  }

  @Test
  void listRedriveAndPurgeTakeOnlyTheGroupThatIsNamed() {
    post(BATCH, "{'jobs':[{'id':'a','group':'x+y'},{'id':'b','group':'x'},{'id':'c'}]}").json(200);
    for (JsonNode job : post(CLAIM, "{'max':3}").json(200).get("jobs")) {
      tell(job.get("id").asText(), "fail", job.get("leaseToken").asText(), ",'permanent':true");
    }

    assertThat(get(JOBS + "?group=x").ids()).containsExactly("b");
    assertThat(post(TOPIC + "/redrive?group=x+y", "").json(200)).isEqualTo(tree("{'count':1}"));
    assertThat(post(TOPIC + "/purge?state=dead&group=x", "").json(200))
        .isEqualTo(tree("{'count':1}"));
    assertThat(post(TOPIC + "/purge?state=dead&group=", "").invalid()).startsWith("group");
    assertThat(get(JOBS + "?state=ready").ids()).containsExactly("a");
    assertThat(get(JOBS + "?state=dead").ids()).containsExactly("c");
  }

  private JsonNode reasonOf(String id) {
    return ((ObjectNode) get(JOBS + "/" + id).json(200)).retain("waitingFor", "blockedBy");
  }
}
