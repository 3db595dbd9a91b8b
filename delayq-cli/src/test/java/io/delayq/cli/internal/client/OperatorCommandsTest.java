package io.delayq.cli.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorCommandsTest extends ClientFixture {
  @Test
  void ifStateGoesOnPastJobsThatAreInAnotherState() {
    run("add orders --id due").text();
    run("add orders --id later --delay 1h").text();

    Run moved = run("move orders due later --if-state delayed --delay 2h");
    assertThat(moved.complaint(1)).contains("due", "ready");
    assertThat(moved.out()).isEqualTo("Moved later to 2027-01-31T11:00:00.000Z\n");
    assertThat(run("retry orders later --if-state dead").status()).isEqualTo(1);
    assertThat(run("cancel orders later --if-state ready").status()).isEqualTo(1);

    JsonNode deleted = run("delete orders later due --if-state ready --json").json();
    assertThat(deleted.at("/errors/0/code").asText()).isEqualTo("state_changed");
    assertThat(storedIds()).containsExactly("later");
  }

  @Test
  void anIdIsFoundInEveryTopic() {
    run("add orders --id a+b").text();
    run("add mail --id a+b --delay 1h").text();

    assertThat(run("find a+b").text()).containsPattern("mail +delayed.*\norders +ready");
    assertThat(run("find c").complaint(1)).contains("no topic has a job \"c\"");
  }

  @Test
  void purgeLeavesATopicsSettingsAndErasingItDoesNot() {
    run("set-topic orders --rate 1/s").text();
    run("add orders --id a").text();
    run("add orders --id b --delay 1h").text();

    assertThat(run("purge orders --state all --dry-run").text()).isEqualTo("Would erase 2 jobs\n");
    assertThat(run("purge orders --state all --id-prefix b").text()).isEqualTo("Erased 1 job\n");
    assertThat(run("topics").text()).contains("rate 1/s");
    assertThat(run("erase-topic orders").text()).isEqualTo("Erased orders, with 1 job\n");
    assertThat(delayq.topics().list()).isEmpty();
  }

  @Test
  void aTopicKeepsTheSettingsThatAreLeftOut() {
    run("set-topic orders --concurrency 3 --timeout 5s --dead-retention 2d --erase-body").text();

    assertThat(run("set-topic orders --breaker-failures 2 --max-attempts 4 --clear timeout").text())
        .containsPattern("concurrency +3")
        .containsPattern("deadRetention +2d")
        .containsPattern("eraseBody +true")
        .containsPattern("breaker.failures +2")
        .containsPattern("retry.maxAttempts +4")
        .doesNotContain("timeout");
    assertThat(run("set-topic orders --clear erase-body,breaker --concurrency none").text())
        .doesNotContain("eraseBody", "breaker", "concurrency");
  }

  @Test
  void aScheduleIsSavedChangedPausedRunAndDeleted() {
    String save = "save-schedule daily --topic orders --cron @daily --zone Asia/Tokyo --body hi";
    assertThat(run(save).text()).contains("2027-01-31T15:00:00.000Z");
    assertThat(run("change-schedule daily --zone UTC").text())
        .contains("2027-02-01T00:00:00.000Z", "Body\n  hi");
    assertThat(run("change-schedule daily --every 2h").text()).containsPattern("every +2h");

    run("pause-schedule daily").text();
    assertThat(run(save).text()).containsPattern("paused +true");
    assertThat(run("resume-schedule daily").text()).endsWith("next: 2027-01-31T15:00:00.000Z\n");

    String id = run("run-schedule daily --json").json().path("id").asText();
    assertThat(stored(id).bodyAsText()).isEqualTo("hi");
    assertThat(run("schedules").text()).containsPattern("daily .* ready +-");
    assertThat(run("schedules daily").text()).containsPattern("lastJob.state +ready");

    run("delete-schedule daily").text();
    assertThat(run("run-schedule daily").complaint(1)).contains("no schedule");
  }

  @Test
  void aRunWithAKeyMakesOneJob() {
    run("save-schedule daily --topic orders --cron @daily").text();

    assertThat(run("run-schedule daily --key k1").text())
        .isEqualTo("Added daily@run-k1 to orders\n");
    assertThat(run("run-schedule daily --key k1").text())
        .isEqualTo("Kept the existing daily@run-k1 in orders\n");
    assertThat(storedIds()).containsExactly("daily@run-k1");
  }

  @Test
  void aForecastHasTheDaysOfAZoneAndTheJobsThatSchedulesWillMake() {
    run("add orders --delay 7h").text();
    run("save-schedule twice --topic reports --every 12h").text();
    run("save-schedule dense --topic ticks --every 1s").text();

    Run forecast = run("forecast --span month --zone Asia/Tokyo");

    assertThat(forecast.text())
        .containsPattern("2027-01-31T15:00:00.000Z +orders +1 +0\n")
        .containsPattern("2027-01-31T15:00:00.000Z +reports +0 +2\n");
    assertThat(forecast.complaint(0)).contains("later ones are missing");
    assertThat(run("forecast --zone Mars").err()).contains("zone", "Mars");
  }

  @Test
  void aScriptCanWorkOnJobs() {
    run("add orders --id a").text();

    run("release orders a --lease-token", claim()).text();
    run("fail orders a --error busy --retry-in 0s --lease-token", claim()).text();
    String lease = claim();
    assertThat(run("extend orders a --lease 5m --lease-token", lease).text())
        .isEqualTo("Holding a until 2027-01-31T09:05:00.000Z\n");
    assertThat(run("get orders a").text()).containsPattern("heldBy +script").contains("busy");
    assertThat(run("complete orders a --result sent --json --lease-token", lease).text())
        .isEqualTo("{}\n");

    assertThat(run("wait orders a").text()).isEqualTo("sent\n");
    assertThat(run("claim orders").text()).isEqualTo("Claimed 0 jobs\n");
  }

  @Test
  void settlingNamesTheLeasesThatWereLost() throws IOException {
    String entry = "{\"id\":\"%s\",\"leaseToken\":\"%s\",\"outcome\":\"complete\"}\n";
    run("add orders --id a").text();
    String entries = entry.formatted("a", claim());
    run("add orders --id b").text();
    entries += entry.formatted("b", claim());
    run("cancel orders a").text();

    Run settled = run("settle orders", file(entries));

    assertThat(settled.complaint(1)).endsWith("no longer holds a");
    assertThat(settled.out()).isEqualTo("Settled 1 job\n");
  }

  @Test
  void theStoreAndTheNodeReportOnThemselves() {
    restart(options -> options.metrics(scope -> "# HELP a\na 1\n"));
    run("add orders --delay 70m").text();

    assertThat(run("forecast").text()).containsPattern("2027-01-31T10:00:00.000Z +orders +1 +0\n");
    assertThat(run("overview").text()).containsPattern("orders +1 +0").contains("Counted at");
    assertThat(run("status").text()).containsPattern("ready +true").contains("0 failed");
    assertThat(run("health").text()).isEqualTo("status  ready\n");
    assertThat(run("metrics").text()).isEqualTo("# HELP a\na 1\n");
    Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> !delayq.nodes().isEmpty());
    assertThat(run("nodes").text()).containsPattern("SEEN AT.*\n.*false +failing\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      move orders a                               | --delay or --run-at is required
      delete orders a --if-state gone             | --if-state "gone" must be one of
      purge orders                                | --state
      set-topic orders                            | a setting is required
      set-topic orders --clear rat                | the nearest is rate
      set-topic orders --rate 1/s --clear rate    | --clear names rate
      change-schedule a                           | a field is required
      save-schedule a --cron @daily --every 1h    | --cron and --every
      create-token a --role boss                  | --role "boss" must be one of
      """)
  void wrongUsageIsRefusedBeforeAnyCall(String command, String cause) {
    assertThat(run(command).complaint(2)).contains(cause);
  }

  private String claim() {
    return run("claim orders --worker script --json").json().at("/jobs/0/leaseToken").asText();
  }
}
