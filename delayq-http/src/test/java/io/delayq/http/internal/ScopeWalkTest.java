package io.delayq.http.internal;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQBuilder;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Calls every operation of the OpenAPI document with each kind of scope, beside a {@link
 * Neighbour}.
 */
class ScopeWalkTest extends TokenFixture {
  private static final Pattern THEIRS = Pattern.compile("(their|hidden)-[a-z]+");
  private static final List<String> THEIR_JOBS =
      List.of(
          "delayed",
          "ready",
          "running",
          "retrying",
          "refused",
          "done",
          "dead",
          "cancelled",
          "follower",
          "member",
          "batch",
          "ungrouped");

  /**
   * A request, and its status for each {@link Confinement}. $T is the neighbour's topic, $O the
   * caller's, $S the neighbour's schedule, and $EACH each of its jobs.
   */
  private static final String PROBES =
      """
      POST   $T/jobs                      | {'id':'their-ready','group':'acme'}     | 403 409 200
      POST   $T/jobs                      | {'id':'their-ready','group':'acme','delay':9,'debounce':{}} | 403 409 200
      POST   $T/jobs                      | {'group':'their-group'}                 | 403 403 201
      POST   $O/jobs                      | {'group':'acme','then':{$THEIRS}}       | 403 403 201
      POST   $O/jobs                      | {'group':'acme','onDead':{'group':'acme','then':{$THEIRS}}} | 403 403 201
      POST   $O/jobs                      | {'group':'acme','delay':99,'url':'http://a.test','signingKey':'their-key'} | 403 403 201
      POST   $O/jobs                      | {'group':'acme','id':'our-job'}         | 200 200 200
      POST   $T/batch                     | {'jobs':[{'id':'their-done','group':'acme'}],'then':{'id':'their-batch','group':'acme'}} | 403 200 200
      POST   $T/batch                     | {'jobs':[{'id':'their-member','group':'acme'}],'then':{'group':'acme'}} | 403 200 200
      POST   $O/batch                     | {'jobs':[{'group':'acme'}],'then':{$THEIRS}} | 403 403 200
      POST   $T/check                     | {'group':'their-group'}                 | 403 403 200
      GET    $T/jobs                      |                                         | 403 200 200
      GET    $T/jobs?limit=1              |                                         | 403 200 200
      GET    $T/jobs?group=their-group    |                                         | 403 200 200
      GET    $O/jobs                      |                                         | 200 200 200
      GET    /v1/jobs?id=their-done       |                                         | 200 200 200
      GET    $T/jobs/$EACH                |                                         | 403 404 200
      GET    $T/jobs/$EACH?wait=0s        |                                         | 403 404 200
      GET    $O/jobs/our-job              |                                         | 200 200 200
      GET    $O/jobs/our-follower         |                                         | 200 200 200
      PUT    $T/jobs/$EACH                | {'group':'acme'}                        | 403 409 200
      PATCH  $T/jobs/their-delayed        | {'delay':'9d'}                          | 403 404 200
      PATCH  $T/jobs/their-done?ifState=ready | {'delay':'9d'}                      | 403 404 409
      DELETE $T/jobs/$EACH                |                                         | 403 204 204
      DELETE $T/jobs/their-done?ifState=ready |                                     | 403 204 204
      POST   $T/jobs/their-running/cancel |                                         | 403 404 200
      POST   $T/jobs/their-done/cancel    |                                         | 403 404 409
      POST   $T/jobs/their-dead/retry     |                                         | 403 404 200
      POST   $T/claim                     | {'max':100}                             | 403 403 403
      POST   $T/claim                     | {'wait':'1s'}                           | 403 403 403
      POST   $T/jobs/their-running/complete | {$LEASE}                              | 403 403 403
      POST   $T/jobs/their-running/fail   | {$LEASE}                                | 403 403 403
      POST   $T/jobs/their-running/release | {$LEASE}                               | 403 403 403
      POST   $T/jobs/their-running/extend | {$LEASE}                                | 403 403 403
      POST   $T/settle                    | {'jobs':[{'id':'their-running','outcome':'complete',$LEASE}]} | 403 403 403
      GET    /v1/topics                   |                                         | 200 200 200
      GET    $T                           |                                         | 403 200 200
      GET    $O                           |                                         | 200 200 200
      PATCH  $T                           | {'paused':true}                         | 403 403 200
      PATCH  $T?dryRun=true               | {'paused':true}                         | 403 403 200
      PATCH  $O                           | {'concurrency':9}                       | 200 403 200
      PATCH  $O?dryRun=true               | {'onDead':{$THEIRS,'priority':'low'}}   | 403 403 200
      PATCH  $O                           | {'onDead':{'headers':{'X-Api-Key':'********'}}} | 400 403 200
      DELETE $T                           |                                         | 403 403 200
      POST   $T/redrive                   |                                         | 403 200 200
      POST   $T/redrive?retrying=true     |                                         | 403 200 200
      POST   $T/purge?state=all           |                                         | 403 200 200
      GET    $T/groups                    |                                         | 403 200 200
      GET    $T/groups/their-group        |                                         | 403 403 200
      PATCH  $T/groups/their-group        | {'paused':true}                         | 403 403 200
      DELETE $T/groups/their-group        |                                         | 403 403 200
      GET    /v1/hosts                    |                                         | 200 200 200
      GET    /v1/schedules                |                                         | 200 200 200
      GET    $S                           |                                         | 403 404 200
      PUT    $S                           | {'every':'1d','topic':'orders','job':{'group':'acme'}} | 403 403 400
      PUT    $S?dryRun=true               | {'every':'1d','topic':'orders','job':{'group':'acme','headers':{'X-Api-Key':'********'}}} | 403 403 400
      PUT    /v1/schedules/new?dryRun=true | {'every':'1d','topic':'orders','job':{'group':'acme','then':{$THEIRS}}} | 403 403 200
      PATCH  $S                           | {'paused':true}                         | 403 404 200
      PATCH  /v1/schedules/our-schedule   | {'topic':'$TOPIC','job':{'group':'their-group'}} | 403 403 200
      POST   $S/run                       |                                         | 403 404 201
      POST   $S/run?key=k                 |                                         | 403 404 201
      DELETE $S                           |                                         | 403 204 204
      PUT    /v1/keys/their-key           | {'secrets':['whsec_YW5vdGhlci1leGFtcGxlLW9ubHktc2VjcmV0']} | 403 403 204
      DELETE /v1/keys/their-key           |                                         | 403 403 204
      POST   /v1/tokens                   | {'name':'wider','role':'admin'}         | 403 403 403
      GET    /v1/tokens                   |                                         | 403 403 403
      DELETE /v1/tokens/their-token       |                                         | 403 403 403
      GET    /v1/audit                    |                                         | 200 200 200
      GET    /v1/nodes                    |                                         | 200 200 200
      GET    /v1/node                     |                                         | 200 200 200
      GET    /v1/overview                 |                                         | 200 200 200
      GET    /v1/forecast?span=day        |                                         | 200 200 200
      GET    /metrics                     |                                         | 200 200 200
      POST   /v1/clock                    | {'advance':'1d'}                        | 403 403 403
      POST   /delay-q/add?topic=$TOPIC&delay=1&ttr=1 |                              | 403 403 200
      GET    /v1/session                  |                                         | 200 200 200
      GET    /healthz                     |                                         | 200 200 200
      GET    /readyz                      |                                         | 200 200 200
      GET    /openapi.json                |                                         | 200 200 200
      GET    /                            |                                         | 200 200 200
      GET    /delay-q/index               |                                         | 200 200 200
      GET    /dashboard/app.js            |                                         | 200 200 200
      """;

  enum Confinement {
    TOPIC("'topics':['ord*']", "their-topic", 0),
    GROUP("'groups':['acme']", "orders", 1),
    NO_BODIES("'bodies':false", "their-topic", 2);

    final String scope;
    final String theirTopic;
    final int column;

    Confinement(String scope, String theirTopic, int column) {
      this.scope = scope;
      this.theirTopic = theirTopic;
      this.column = column;
    }
  }

  private record Probe(String method, String target, String body, int status) {
    boolean calls(Operation operation) {
      return method.equals(operation.method())
          && Operation.at(target.replaceFirst("\\?.*", "")).contains(operation);
    }
  }

  @Override
  DelayQBuilder builder() {
    return super.builder().deliver(job -> completedFuture(Neighbour.delivery()), 1, 1);
  }

  static Stream<Arguments> everyOperationUnderEachScope() {
    return Operation.ALL.stream()
        .flatMap(
            operation ->
                Stream.of(Confinement.values()).map(scope -> Arguments.of(operation, scope)));
  }

  @ParameterizedTest
  @MethodSource("everyOperationUnderEachScope")
  void aTokenNeitherSeesNorChangesWhatIsOutsideItsScope(
      Operation operation, Confinement confinement) {
    Neighbour neighbour = new Neighbour(delayq, link.store(), confinement.theirTopic);
    List<Probe> probes =
        probes(confinement, neighbour.moveIn()).filter(probe -> probe.calls(operation)).toList();
    String secret = admin("caller", confinement.scope);
    List<Object> before = neighbour.belongings();

    assertThat(probes).as("the lines of PROBES for %s", operation).isNotEmpty();
    for (Probe probe : probes) {
      Answer answer = answerTo(probe, secret);
      String reply = answer.response().headers().map() + answer.response().body();

      assertThat(answer.status()).as("%s: %s", probe, reply).isEqualTo(probe.status);
      if (confinement == Confinement.NO_BODIES) {
        assertThat(reply).as("%s", probe).doesNotContain("hidden-");
      } else {
        // A refusal may repeat what it was asked for.
        assertThat(marksIn(reply))
            .as("%s: %s", probe, reply)
            .isSubsetOf(marksIn(probe.target + " " + probe.body));
        assertThat(neighbour.belongings()).as("after %s", probe).isEqualTo(before);
      }
    }
  }

  @Test
  void withNoScopeTheSameReadsFindAllThatIsTheirs() {
    Neighbour neighbour = new Neighbour(delayq, link.store(), Confinement.TOPIC.theirTopic);
    List<Probe> reads =
        probes(Confinement.TOPIC, neighbour.moveIn())
            .filter(probe -> probe.method.equals("GET"))
            .toList();

    String replies =
        reads.stream().map(probe -> answerTo(probe, ROOT).response().body()).collect(joining());

    assertThat(replies)
        .contains("hidden-body", "hidden-header", "hidden-query", "hidden-result", "hidden-reply")
        .contains(
            "their-host",
            "their-down.test:80",
            "their-key",
            "their-operator",
            "their-token",
            "their-worker",
            "their-next")
        .contains(
            "delayq_enqueued_total{topic=\"their-topic\"}",
            "delayq_jobs{state=\"dead\",topic=\"their-topic\"}");
    assertThat(delayq.topics().get(neighbour.topic()).counts().values())
        .hasSize(6)
        .doesNotContain(0L);
  }

  private Answer answerTo(Probe probe, String secret) {
    return probe.target.matches("/metrics|/v1/overview|/v1/forecast.*")
        ? readingAs(secret, probe.target)
        : sendAs(secret, probe.method, probe.target, probe.body);
  }

  private static List<String> marksIn(String text) {
    return THEIRS.matcher(text).results().map(MatchResult::group).toList();
  }

  private static Stream<Probe> probes(Confinement confinement, String leaseToken) {
    return PROBES
        .replace("$THEIRS", "'topic':'$TOPIC','group':'their-group'")
        .replace("$TOPIC", confinement.theirTopic)
        .replace("$T", "/v1/topics/" + confinement.theirTopic)
        .replace("$O", TOPIC)
        .replace("$S", "/v1/schedules/their-schedule")
        .replace("$LEASE", "'leaseToken':'" + leaseToken + "'")
        .lines()
        .flatMap(
            line ->
                THEIR_JOBS.stream().map(job -> line.replace("$EACH", "their-" + job)).distinct())
        .map(line -> line.split(" *\\| *", -1))
        .map(
            cells ->
                new Probe(
                    cells[0].split(" +", -1)[0],
                    cells[0].split(" +", -1)[1],
                    cells[1],
                    Integer.parseInt(cells[2].split(" ", -1)[confinement.column])));
  }
}
