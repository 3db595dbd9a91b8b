package io.delayq.http.internal;

import static io.delayq.http.internal.Answer.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicRoutesTest extends ApiFixture {
  private static final String EVERY_SETTING =
      """
      'paused':true,'concurrency':3,'rate':'30/m','retention':'1h','deadRetention':'7d',
      'retry':{'delays':['1s','1m'],'jitter':0.5},'timeout':'5s',
      'breaker':{'failures':2,'probe':'1m','giveUp':'6h'},
      'groups':{'concurrency':1,'rate':'10/s','ordered':true}""";
  private static final String NO_JOBS =
      """
      'counts':{'delayed':0,'ready':0,'running':0,'done':0,'dead':0,'cancelled':0},
      'countsExact':true,'retrying':0,'retryingExact':true""";
  private static final JsonNode UNUSED =
      tree(
          "{'name':'orders','paused':false,'retention':'1d','deadRetention':'30d',"
              + NO_JOBS
              + "}");

  @Test
  void aTopicThatNobodyHasUsedHasTheDefaultsAndIsNotListed() {
    assertThat(get(TOPIC).json(200)).isEqualTo(UNUSED);
    assertThat(get("/v1/topics").json(200)).isEqualTo(tree("{'topics':[]}"));
  }

  @Test
  void topicsWithAJobOrASettingAreListedByNameWithTheirCounts() {
    lease("a");
    post(BATCH, "{'jobs':[{},{'delay':1},{'delay':2}]}").json(200);
    send("PATCH", "/v1/topics/mail", "{'paused':true}").json(200);

    JsonNode topics = get("/v1/topics").json(200).get("topics");

    assertThat(topics.findValuesAsText("name")).containsExactly("mail", "orders");
    assertThat(topics.get(1)).isEqualTo(get(TOPIC).json(200));
    assertThat(topics.at("/1/counts"))
        .isEqualTo(tree("{'delayed':2,'ready':1,'running':1,'done':0,'dead':0,'cancelled':0}"));
    assertThat(topics.at("/1/oldestReadyAt").asText()).isEqualTo("2027-01-31T09:00:00.000Z");
  }

  @Test
  void patchStoresEverySettingAndLeavesAloneThoseThatItDoesNotName() {
    JsonNode expected = tree("{'name':'orders'," + EVERY_SETTING + "," + NO_JOBS + "}");

    assertThat(send("PATCH", TOPIC, "{" + EVERY_SETTING + "}").json(200)).isEqualTo(expected);
    assertThat(send("PATCH", TOPIC, "{'concurrency':3}").json(200)).isEqualTo(expected);
    assertThat(get(TOPIC).json(200)).isEqualTo(expected);
  }

  @Test
  void aBreakerIsReplacedWholeAndHasTheDefaultsForWhatItLeavesOut() {
    send("PATCH", TOPIC, "{" + EVERY_SETTING + "}").json(200);

    assertThat(send("PATCH", TOPIC, "{'breaker':{}}").json(200).get("breaker"))
        .isEqualTo(tree("{'failures':5,'probe':'10s','giveUp':'3d'}"));
  }

  @Test
  void theRulesForGroupsAreReplacedWholeAndLeftOutWhenThereAreNone() {
    send("PATCH", TOPIC, "{" + EVERY_SETTING + "}").json(200);

    assertThat(send("PATCH", TOPIC, "{'groups':{'concurrency':2}}").json(200).get("groups"))
        .isEqualTo(tree("{'concurrency':2,'ordered':false}"));
    assertThat(send("PATCH", TOPIC, "{'groups':{}}").json(200).has("groups")).isFalse();
  }

  @Test
  void aReadyJobSaysWhatItWaitsForOnlyWhenItIsReadByItself() {
    assertThat(post(JOBS, "{'id':'a'}").json(201).has("waitingFor")).isFalse();
    assertThat(get(JOBS + "/a").json(200).path("waitingFor").asText()).isEqualTo("worker");

    send("PATCH", TOPIC, "{'paused':true}").json(200);

    assertThat(get(JOBS + "/a").json(200).path("waitingFor").asText()).isEqualTo("topic_paused");
    assertThat(get(JOBS).json(200).findValues("waitingFor")).isEmpty();
  }

  @Test
  void nullClearsASetting() {
    send("PATCH", TOPIC, "{" + EVERY_SETTING + "}").json(200);

    String nulls =
        """
        {'paused':null,'concurrency':null,'rate':null,'retention':null,'deadRetention':null,
         'retry':null,'timeout':null,'breaker':null,'groups':null}""";

    assertThat(send("PATCH", TOPIC, nulls).json(200)).isEqualTo(UNUSED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'rate':'fast'             | rate "fast" must be a whole number and a unit
          'rate':100                | rate "100" must be a whole number and a unit
          'rate':'0/s'              | rate is 0
          'concurrency':0           | concurrency is 0
          'concurrency':'3'         | concurrency is the string "3"
          'paused':'true'           | paused is the string "true"; it must be true or false
          'retention':'long'        | retention "long" is not a duration
          'timeout':0               | timeout is 0
          'retry':{'maxAttempts':0} | retry.maxAttempts is 0
          'breaker':{'failures':0}  | breaker.failures is 0
          'breaker':{'probe':0}     | breaker.probe is 0
          'breaker':{'giveup':'1d'} | breaker.giveup is not a known field
          'breaker':true            | breaker is
          'groups':{'concurrency':0} | groups.concurrency is 0
          'groups':{'rate':'fast'}  | groups.rate "fast" must be a whole number and a unit
          'groups':{'paused':true}  | groups.paused is not a known field
          'groups':{'ordered':true,'concurrency':2} | groups.concurrency must be 1 or left out
          'groups':{'concurrency':2,'ordered':true} | groups.concurrency must be 1 or left out
          'groups':true             | groups is true; it must be an object
          'pasued':null             | pasued is not a known field; use paused
          """)
  void aBadSettingSaysWhatIsWrongAndChangesNothing(String setting, String complaint) {
    assertThat(send("PATCH", TOPIC, "{'deadRetention':1," + setting + "}").invalid())
        .startsWith(complaint);
    assertThat(get(TOPIC).json(200)).isEqualTo(UNUSED);
  }

  @Test
  void eraseBodyDropsTheContentOfADoneJobWhichThenCannotBeRetried() {
    assertThat(
            send("PATCH", "/v1/topics/succeeding", "{'eraseBody':true}")
                .json(200)
                .get("eraseBody")
                .asBoolean())
        .isTrue();
    post(SUCCEEDING, "{'id':'a','body':'text','headers':{'X-Note':'text'}}").json(201);

    JsonNode done = awaitState(SUCCEEDING + "/a", "done");

    assertThat(done.get("bodyErased").asBoolean()).isTrue();
    assertThat(done.toString()).doesNotContain("text");
    assertThat(post(SUCCEEDING + "/a/retry", "").problem(409, "body_erased"))
        .contains("replace it");
    assertThat(
            send("PATCH", "/v1/topics/succeeding", "{'eraseBody':null}").json(200).has("eraseBody"))
        .isFalse();
  }

  @Test
  void aPurgeOfAllStatesLeavesTheSettingsAndADeleteDoesNot() {
    lease("a");
    post(BATCH, "{'jobs':[{},{'delay':1}]}").json(200);
    send("PATCH", TOPIC, "{'concurrency':3}").json(200);

    assertThat(post(TOPIC + "/purge?state=any", "").invalid()).endsWith("cancelled, all");
    assertThat(post(TOPIC + "/purge?state=all&dryRun=true", "").json(200))
        .isEqualTo(tree("{'count':3}"));
    assertThat(post(TOPIC + "/purge?state=all", "").json(200)).isEqualTo(tree("{'count':3}"));
    assertThat(get(TOPIC).json(200).get("concurrency").asInt()).isEqualTo(3);

    post(JOBS, "").json(201);
    assertThat(send("DELETE", TOPIC, "{'state':'dead'}").invalid())
        .startsWith("state is not a known field");
    assertThat(send("DELETE", TOPIC, "").json(200)).isEqualTo(tree("{'count':1}"));
    assertThat(get(TOPIC).json(200)).isEqualTo(UNUSED);
  }
}
