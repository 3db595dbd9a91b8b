package io.delayq.http.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.internal.template.Templates;
import io.delayq.job.NewJob;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A reply about a schedule or a topic is sent back as a request. */
class RoundTripTest extends TokenFixture {
  private static final String NIGHTLY = "/v1/schedules/nightly";
  private static final String JOB =
      """
      {'url':'https://a.test/run?sig=1','headers':{'X-Api-Key':'k','X-Note':'n'},'body':1,
       'then':{'headers':{'Cookie':'c'},'bodyBase64':'/w=='}}""";

  @BeforeEach
  void storeBoth() {
    sendAs(
            ROOT,
            "PUT",
            NIGHTLY,
            "{'cron':'30 2 1 1 *','zone':'Europe/Berlin','topic':'orders','job':" + JOB + "}")
        .json(201);
    sendAs(ROOT, "POST", NIGHTLY + "/run", "").json(201);
    sendAs(ROOT, "PATCH", TOPIC, "{'rate':'5/s','eraseBody':true,'onDead':" + JOB + "}").json(200);
  }

  @ParameterizedTest
  @CsvSource({
    "PUT, " + NIGHTLY + ", true",
    "PATCH, " + NIGHTLY + ", true",
    "PATCH, " + TOPIC + ", true",
    "PUT, " + NIGHTLY + ", false",
    "PATCH, " + NIGHTLY + ", false",
    "PATCH, " + TOPIC + ", false"
  })
  void aReplyThatIsSentBackChangesNothing(String method, String target, boolean bodies) {
    String secret = admin("caller", "'bodies':" + bodies);
    List<Object> before = stored();

    sendAs(secret, method, target, getAs(secret, target).response().body()).json(200);

    assertThat(stored()).isEqualTo(before);
    assertThat(delayq.audit().list(1).entries().get(0).target()).contains("caller");
  }

  @ParameterizedTest
  @CsvSource({
    "true, https://b.test/run",
    "true, http://a.test/run",
    "true, https://a.test:8443/run",
    "false, https://b.test/run"
  })
  void whatIsHiddenDoesNotFollowAUrlToAnotherReceiver(boolean bodies, String url) {
    String secret = admin("caller", "'bodies':" + bodies);
    List<Object> before = stored();

    assertThat(sendAs(secret, "PUT", NIGHTLY, moved(secret, NIGHTLY, url)).invalid())
        .startsWith("job.url has another host");
    assertThat(sendAs(secret, "PATCH", TOPIC, moved(secret, TOPIC, url)).invalid())
        .startsWith("onDead.url has another host");
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  void whatIsHiddenFollowsAUrlToAnotherPath() {
    String secret = admin("caller", "'bodies':false");

    sendAs(secret, "PUT", NIGHTLY, moved(secret, NIGHTLY, "https://A.test/other")).json(200);

    assertThat(template().delivery().orElseThrow().url()).hasToString("https://A.test/other?sig=1");
    assertThat(template().headers()).containsEntry("X-Api-Key", "k");
    assertThat(template().body().asText()).isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          new     | 'headers':{'X-Api-Key':'********'}         | job.headers.X-Api-Key is the mask
          nightly | 'then':{'headers':{'X-Token':'********'}}  | job.then.headers.X-Token is the mask
          nightly | 'headers':{'X-Note':'********'}            | job.headers.X-Note is the mask
          nightly | 'headers':{'X-Api-Key':'********'}         | job.url has another host
          """)
  void aMaskThatStandsForNothingIsRefused(String name, String job, String complaint) {
    assertThat(
            sendAs(
                    ROOT,
                    "PUT",
                    "/v1/schedules/" + name,
                    "{'every':'1d','topic':'orders','job':{" + job + "}}")
                .invalid())
        .startsWith(complaint);
  }

  @ParameterizedTest
  @CsvSource({"PUT, " + NIGHTLY, "PATCH, " + TOPIC})
  void aDryRunComparesUnmaskedValuesAndStoresNothing(String method, String target) {
    String reply = getAs(ROOT, target).response().body();
    List<Object> before = stored();

    assertThat(changes(ROOT, method, target, reply)).isFalse();
    assertThat(changes(ROOT, method, target, reply.replaceFirst("\\*{8}", "k"))).isFalse();
    assertThat(changes(ROOT, method, target, reply.replaceFirst("\\*{8}", "other"))).isTrue();
    assertThat(
            sendAs(
                    ROOT,
                    method,
                    target + "?dryRun=true",
                    reply.replace("\"paused\":false", "'paused':true"))
                .json(200)
                .get("paused")
                .asBoolean())
        .isTrue();
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  void aDryRunOfANewScheduleIsAChange() {
    assertThat(changes(ROOT, "PUT", "/v1/schedules/new", "{'every':'1d','topic':'a'}")).isTrue();
    assertThat(delayq.schedules().find("new")).isEmpty();
  }

  @Test
  void aDryRunRefusesWhatASaveWould() {
    String large = "{'onDead':{'body':'" + "x".repeat(70_000) + "'}}";

    assertThat(sendAs(ROOT, "PATCH", TOPIC + "?dryRun=true", large).problem(413, "too_large"))
        .startsWith("onDead ");
    assertThat(
            sendAs(
                    ROOT,
                    "PUT",
                    NIGHTLY + "?dryRun=true",
                    "{'every':'1d','topic':'a','job':" + large + "}")
                .problem(413, "too_large"))
        .contains("onDead ");
    assertThat(sendAs(ROOT, "PATCH", TOPIC + "?dryRun=1", "{}").invalid()).startsWith("dryRun ");
  }

  @Test
  void aDryRunDoesNotConfirmAGuessAtABody() {
    String secret = admin("caller", "'bodies':false");
    ObjectNode reply = (ObjectNode) getAs(secret, NIGHTLY).json(200);
    assertThat(changes(secret, "PUT", NIGHTLY, reply.toString())).isFalse();

    reply.withObjectProperty("job").put("body", 1);

    assertThat(changes(secret, "PUT", NIGHTLY, reply.toString())).isTrue();
  }

  private boolean changes(String secret, String method, String target, String body) {
    return sendAs(secret, method, target + "?dryRun=true", body)
        .json(200)
        .required("changed")
        .asBoolean();
  }

  private String moved(String secret, String target, String url) {
    return getAs(secret, target).response().body().replace("https://a.test/run", url);
  }

  private NewJob template() {
    return delayq.schedules().find("nightly").orElseThrow().schedule().job();
  }

  private List<Object> stored() {
    return List.of(
        Templates.partsOf(template()),
        getAs(ROOT, NIGHTLY).json(200),
        delayq.topics().get("orders").settings());
  }
}
