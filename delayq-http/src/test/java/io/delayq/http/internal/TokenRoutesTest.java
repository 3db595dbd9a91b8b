package io.delayq.http.internal;

import static io.delayq.http.internal.Answer.tree;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.job.NewJob;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenRoutesTest extends TokenFixture {
  private volatile long skippedMillis;

  @Override
  InstantSource storeClock() {
    return () -> Instant.now().plusMillis(skippedMillis);
  }

  @Test
  void aTokenShowsItsSecretOnceAndWorksUntilItIsRevoked() {
    String fields =
        "'name':'billing','role':'producer','topics':['ord*'],'groups':['7'],'keys':['shop'],'bodies':false,'expiresAt':'2200-01-01T00:00:00.000Z'";
    Answer created = sendAs(ROOT, "POST", TOKENS, "{" + fields + "}");
    String secret = created.json(201).get("secret").asText();

    assertThat(created.header("Cache-Control")).isEqualTo("no-store");
    assertThat(getAs(ROOT, TOKENS).json(200)).isEqualTo(tree("{'tokens':[{" + fields + "}]}"));
    assertThat(getAs(secret, "/v1/session").json(200))
        .isEqualTo(tree("{'tokensRequired':true,'roles':['producer'],'token':{" + fields + "}}"));
    sendAs(secret, "POST", JOBS, "{'group':7}").json(201);
    assertThat(getAs(secret, "/v1/audit").problem(403, "forbidden"))
        .contains("the token has producer");

    assertThat(sendAs(ROOT, "DELETE", TOKENS + "/billing", "").status()).isEqualTo(204);
    assertThat(sendAs(ROOT, "DELETE", TOKENS + "/billing", "").status()).isEqualTo(204);
    getAs(secret, TOPIC).problem(401, "unauthorized");
  }

  @Test
  void anExpiredTokenIsRefused() {
    String secret = admin("brief", "'expiresAt':'" + delayq.now().plus(ofHours(1)) + "'");
    getAs(secret, TOKENS).json(200);

    skippedMillis = ofHours(2).toMillis();

    eventually().until(() -> getAs(secret, TOKENS).status() == 401);
  }

  @Test
  void aTakenNameIsRefusedAndItsTokenStays() {
    String secret = token("'name':'a','role':'viewer'");

    assertThat(
            sendAs(ROOT, "POST", TOKENS, "{'name':'a','role':'admin'}").problem(409, "name_taken"))
        .contains("\"a\"");
    assertThat(getAs(secret, "/v1/session").json(200).get("roles")).isEqualTo(tree("['viewer']"));
  }

  @Test
  void anOpenServerWarnsThatItIgnoresStoredTokens() {
    restart(options -> options);

    JsonNode created = post(TOKENS, "{'name':'a','role':'viewer','topics':['mail']}").json(201);

    assertThat(created.at("/warnings/0").asText()).contains("configured token");
    post(JOBS, "").json(201);
    sendAs(created.get("secret").asText(), "POST", JOBS, "").json(201);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'role':'admin'                                  | name is required
          'name':'a'                                      | role is required
          'name':'a b','role':'admin'                     | name "a b" must be
          'name':'a','role':'root'                        | role "root" must be one of admin
          'name':'a','role':'admin','topics':[]           | topics is empty
          'name':'a','role':'admin','topics':'mail'       | topics is the string "mail"; it must be a list
          'name':'a','role':'admin','topics':['*a']       | topics "*a" may have a * only at its end
          'name':'a','role':'admin','topic':['mail']      | topic is not a known field
          'name':'a','role':'admin','bodies':'no'         | bodies is the string "no"
          'name':'a','role':'admin','expiresAt':1700000000 | expiresAt 2023-11-14T22:13:20Z has passed
          'name':'a','role':'worker','groups':['acme']    | groups cannot go with the role worker
          'name':'a','role':'worker','bodies':false       | bodies cannot be false with the role worker
          """)
  void aBadTokenSaysWhatIsWrongAndIsNotStored(String fields, String complaint) {
    assertThat(sendAs(ROOT, "POST", TOKENS, "{" + fields + "}").invalid()).startsWith(complaint);
    assertThat(delayq.tokens().list()).isEmpty();
  }

  @Test
  void aScopedWorkerWaitsForAJobAndSettlesIt() {
    String secret = token("'name':'w','role':'worker','topics':['orders']");
    delayq.enqueue(NewJob.on("orders").id("a").body("text").after(Duration.ofMillis(200)));

    JsonNode job = sendAs(secret, "POST", CLAIM, "{'wait':'30s'}").json(200).at("/jobs/0");
    sendAs(secret, "POST", JOBS + "/a/complete", "{'leaseToken':" + job.get("leaseToken") + "}");

    assertThat(job.get("body").asText()).isEqualTo("text");
    assertThat(getAs(secret, JOBS + "/a?wait=30s").json(200).get("state").asText())
        .isEqualTo("done");
  }

  @Test
  void aBatchSaysWhichIdsAnotherGroupHas() {
    delayq.enqueue(NewJob.on("orders").id("a").group("other"));

    assertThat(
            sendAs(
                    admin("caller", "'groups':['acme']"),
                    "POST",
                    BATCH,
                    "{'jobs':[{'id':'a','group':'acme'},{'id':'b','group':'acme'}]}")
                .json(200))
        .isEqualTo(
            tree(
                "{'jobs':[{'id':'a','created':false,'outOfScope':true},{'id':'b','created':true}]}"));
  }

  @Test
  void aJobNamesTheStoredTokenThatLastChangedIt() {
    String alice = token("'name':'alice','role':'producer'");
    delayq.enqueue(NewJob.on("orders").id("a"));

    assertThat(sendAs(alice, "POST", JOBS + "/a/cancel", "").json(200).get("changedBy").asText())
        .isEqualTo("alice");
    assertThat(sendAs(ROOT, "POST", JOBS + "/a/retry", "").json(200).has("changedBy")).isFalse();
  }

  @Test
  void theAuditTellsWhoDidWhatNewestFirstAndInPages() {
    String alice = admin("alice", "'topics':['orders']");
    delayq.enqueue(NewJob.on("orders"));
    sendAs(alice, "PATCH", TOPIC + "?dryRun=true", "{'paused':true}").json(200);
    sendAs(alice, "POST", TOPIC + "/purge?state=ready", "").json(200);

    JsonNode first = getAs(ROOT, "/v1/audit?limit=1").json(200);
    JsonNode second = getAs(ROOT, "/v1/audit?after=" + first.get("next").asText()).json(200);

    assertThat(((ObjectNode) first.at("/entries/0")).<JsonNode>without("at"))
        .isEqualTo(
            tree(
                "{'by':'alice','action':'purge','topic':'orders','target':'state=ready','count':1}"));
    assertThat(second.findValuesAsText("action")).containsExactly("create_token");
    assertThat(second.findValues("by")).isEmpty();
    assertThat(second.get("next").isNull()).isTrue();
    assertThat(getAs(alice, "/v1/audit").json(200).findValuesAsText("action"))
        .containsExactly("purge");
  }

  @Test
  void aBadPageOfTheAuditIsRefused() {
    assertThat(getAs(ROOT, "/v1/audit?limit=0").invalid()).startsWith("limit is 0");
    assertThat(getAs(ROOT, "/v1/audit?after=x").invalid()).startsWith("after \"x\" must be");
  }
}
