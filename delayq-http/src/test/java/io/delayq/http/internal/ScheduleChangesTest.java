package io.delayq.http.internal;

import static io.delayq.http.internal.Answer.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleChangesTest extends ApiFixture {
  private static final String NIGHTLY = "/v1/schedules/nightly";
  private static final String DEFINITION =
      """
      'cron':'0 30 2 * * *','dialect':'spring','zone':'Europe/Berlin','topic':'orders','overlap':'skip',
      'job':{'url':'http://a.test/run','body':'text','headers':{'X-Note':'n'},'group':'acme','priority':'low',
             'timeout':'5s','retry':{'maxAttempts':2},'spread':'1m','window':{'zone':'UTC'},'then':{},'onDead':{}}""";

  private ObjectNode saved;

  @BeforeEach
  void save() {
    saved = (ObjectNode) send("PUT", NIGHTLY, "{" + DEFINITION + "}").json(201);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'misfire':'all'                      | 'misfire':'all'
          'topic':'mail'                       | 'topic':'mail'
          'job':{}                             | 'job':{'priority':'normal'}
          'zone':'UTC'                         | 'zone':'UTC'
          'cron':'0 0 9 * * *'                 | 'cron':'0 0 9 * * *'
          'cron':'TZ=Asia/Tokyo 0 0 9 * * *'   | 'cron':'0 0 9 * * *','zone':'Asia/Tokyo'
          'every':'1h'                         | 'every':'1h','cron':null,'dialect':null,'zone':null
          """)
  void patchChangesOnlyWhatItNames(String fields, String difference) {
    saved.setAll((ObjectNode) tree("{" + difference + "}"));

    ObjectNode changed = (ObjectNode) send("PATCH", NIGHTLY, "{" + fields + "}").json(200);

    assertThat(changed.<JsonNode>without("next")).isEqualTo(saved.removeNulls().without("next"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'cron':'61 * * * * *'         | cron
          'cron':'@daily','every':'1h'  | cron cannot be combined with every
          'every':'1h','zone':'UTC'     | zone has no meaning
          'topic':'a b'                 | topic "a b" must be
          'job':{'id':'x'}              | job.id cannot be
          'job':{'method':'PUT'}        | job.url is required
          'pasued':true                 | pasued is not a known field
          """)
  void aBadPatchSaysWhatIsWrongAndChangesNothing(String fields, String complaint) {
    assertThat(send("PATCH", NIGHTLY, "{" + fields + "}").invalid()).startsWith(complaint);
    assertThat(get(NIGHTLY).json(200)).isEqualTo(saved);
  }

  @Test
  void anOperatorsPauseStaysUntilASaveNamesPaused() {
    send("PATCH", NIGHTLY, "{'paused':true}").json(200);

    assertThat(
            send("PUT", NIGHTLY + "?dryRun=true", "{" + DEFINITION + "}")
                .json(200)
                .required("changed")
                .asBoolean())
        .isFalse();
    assertThat(send("PUT", NIGHTLY, "{" + DEFINITION + "}").json(200).get("paused").asBoolean())
        .isTrue();
    assertThat(send("PUT", NIGHTLY, "{'paused':false," + DEFINITION + "}").json(200))
        .isEqualTo(saved);
  }

  @Test
  void aRunMakesAJobNowAndMovesNoInstant() {
    Answer run = post(NIGHTLY + "/run", "");
    ObjectNode job = (ObjectNode) run.json(201);

    assertThat(get(run.header("Location")).json(200).get("body").asText()).isEqualTo("text");
    assertThat(job.get("state").asText()).isEqualTo("ready");
    assertThat(get(NIGHTLY).json(200))
        .isEqualTo(saved.set("lastJob", job.retain("id", "state", "runAt")));
    assertThat(post(NIGHTLY + "/run", "{'delay':1}").invalid())
        .startsWith("delay is not a known field");
  }

  @Test
  void aRunWithAKeyIsSafeToRepeat() {
    JsonNode job = post(NIGHTLY + "/run?key=k1", "").json(201);

    assertThat(job.get("id").asText()).isEqualTo("nightly@run-k1");
    assertThat(post(NIGHTLY + "/run?key=k1", "").json(200)).isEqualTo(job);
    assertThat(get("/v1/audit").json(200).findValuesAsText("action"))
        .containsOnlyOnce("run_schedule");
    post(NIGHTLY + "/run?key=k2", "").json(201);
    assertThat(post(NIGHTLY + "/run?key=a/b", "").invalid()).startsWith("key");
  }

  @Test
  void aMissingScheduleIsNeitherChangedNorRun() {
    send("PATCH", "/v1/schedules/none", "{'every':'1h','topic':'a'}")
        .problem(404, "schedule_not_found");
    post("/v1/schedules/none/run", "").problem(404, "schedule_not_found");
  }
}
