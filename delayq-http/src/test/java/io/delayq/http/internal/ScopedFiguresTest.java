package io.delayq.http.internal;

import static io.delayq.http.internal.Answer.tree;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.job.NewJob;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Numbers bear no mark that a walk could find, so each is compared with what it should be. */
class ScopedFiguresTest extends TokenFixture {
  @BeforeEach
  void enqueueForThreeOwners() {
    NewJob acme = NewJob.on("orders").group("acme").after(ofHours(2));
    NewJob other = acme.group("other");
    NewJob mail = NewJob.on("mail").group("other").after(ofHours(2));
    delayq.enqueueAll(List.of(acme, other, other, mail, mail, mail, mail));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'bodies':false      | 7 | 7
          'topics':['orders'] | 3 | 3
          'groups':['acme']   | 1 | 0
          """)
  void eachFigureCountsOnlyTheCallersJobs(String scope, int inCounts, int inCharts) {
    String secret = admin("caller", scope);
    eventually().until(() -> samples(ROOT, "delayq_enqueued_total") == 7);
    metricsNanos.addAndGet(ofSeconds(5).toNanos());

    assertThat(sum(getAs(secret, "/v1/topics").json(200).findValues("delayed")))
        .isEqualTo(inCounts);
    assertThat(sum(readingAs(secret, "/v1/overview").json(200).findValues("delayed")))
        .isEqualTo(inCounts);
    assertThat(samples(secret, "delayq_jobs{state=\"delayed\"")).isEqualTo(inCounts);
    assertThat(
            sendAs(secret, "POST", TOPIC + "/purge?state=all&dryRun=true", "")
                .json(200)
                .get("count")
                .asInt())
        .isEqualTo(Math.min(inCounts, 3));

    List<JsonNode> forecast =
        readingAs(secret, "/v1/forecast?span=day").json(200).findValues("counts");
    assertThat(sum(forecast.stream().flatMap(JsonNode::valueStream).toList())).isEqualTo(inCharts);
    assertThat(sum(getAs(secret, "/v1/node").json(200).findValues("enqueued"))).isEqualTo(inCharts);
    assertThat(samples(secret, "delayq_enqueued_total")).isEqualTo(inCharts);
  }

  @Test
  void aScopedScrapeHasWholeFamiliesAndNoneAboutEverybodysWork() {
    String scrape = readingAs(admin("caller", "'topics':['orders']"), "/metrics").response().body();

    assertThat(scrape)
        .containsOnlyOnce(
            "# TYPE delayq_enqueued_total counter\ndelayq_enqueued_total{topic=\"orders\"}")
        .contains("\ndelayq_ready 1")
        .doesNotContain("jvm_", "process_", "mail");
  }

  @Test
  void aNodeShowsOnlyTheCallersTopics() {
    JsonNode nodes =
        getAs(admin("caller", "'topics':['fail*']"), "/v1/nodes").json(200).get("nodes");

    assertThat(nodes).hasSize(1);
    assertThat(nodes.at("/0/name").asText()).isEqualTo(delayq.name());
    assertThat(nodes.at("/0/topics")).isEqualTo(tree("['failing']"));
    assertThat(nodes.at("/0/delivers").asBoolean(true)).isFalse();
    assertThat(getAs(ROOT, "/v1/nodes").json(200).at("/nodes/0/topics")).hasSize(4);
  }

  private int samples(String secret, String start) {
    return readingAs(secret, "/metrics")
        .response()
        .body()
        .lines()
        .filter(line -> line.startsWith(start))
        .mapToInt(line -> (int) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  private static int sum(List<JsonNode> numbers) {
    return numbers.stream().mapToInt(JsonNode::asInt).sum();
  }
}
