package io.delayq.e2e;

import static io.delayq.e2e.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Runs each block of docs/recipes.md in a shell, against the server that the page says to start.
 */
class RecipesTest extends EndToEnd {
  private static final Path PAGE = Path.of("..", "docs", "recipes.md");
  private static final Pattern BLOCK = Pattern.compile("(?s)## ([^\\n]+)\\n[^#]*?```sh\\n(.*?)```");
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Map<String, String> blocks = new HashMap<>();
  private final Set<String> ran = new HashSet<>();
  private Api api;

  @Test
  void everyRecipeDoesWhatItSays() throws Exception {
    String page = Files.readString(PAGE);
    BLOCK.matcher(page).results().forEach(block -> blocks.put(block.group(1), block.group(2)));
    String flags = page.replaceFirst("(?s).*`delayq serve (.*?)`.*", "$1");
    // With so rare a poll, only the move itself can start a job.
    ServerProcess server =
        serve(Map.of("DELAYQ_PORT", "0", "DELAYQ_POLL_INTERVAL", "1h"), flags.split(" ", -1));
    api = server.api();
    receiver.replyWith("all good");

    debounce();
    window();
    spread();
    testClock();
    onDead();
    result();
    then();
    batch();

    assertThat(ran).hasSize(page.split("```", -1).length / 2);
    assertThat(server.log()).contains("The clock is a test clock");
  }

  private void debounce() throws Exception {
    String recipe = "Reindex after the last edit";
    // The clock also runs by itself, so on a slow machine the job could start between two edits.
    api.send("PATCH", "/v1/topics/search", Map.of("paused", true), 200);
    Instant first = instant(run(recipe), "createdAt");
    JsonNode job;
    do {
      advance(ofSeconds(3));
      job = run(recipe);
      assertThat(instant(job, "dueAt"))
          .isAfter(first.plusSeconds(10))
          .isBeforeOrEqualTo(first.plusSeconds(60));
    } while (instant(job, "dueAt").isBefore(first.plusSeconds(60)));
    api.send("PATCH", "/v1/topics/search", Map.of("paused", false), 200);

    advance(ofSeconds(10));

    assertThat(finished("search", "doc-7").path("state").asText()).isEqualTo("done");
    assertThat(bodiesFor("search")).containsExactly("{\"doc\": 7}");
  }

  private void window() throws Exception {
    ZonedDateTime wednesday =
        advance(Duration.ZERO)
            .atZone(ZoneId.of("Asia/Tokyo"))
            .with(TemporalAdjusters.next(DayOfWeek.WEDNESDAY))
            .with(LocalTime.NOON);
    advanceTo(wednesday.toInstant());
    run("Remind them in their working hours");

    advance(ofDays(3));
    JsonNode onSaturday = api.get(Api.in("reminders", "jobs/customer-42"));
    assertThat(onSaturday.path("waitingFor").asText()).isEqualTo("window");
    Instant monday = wednesday.plusDays(5).withHour(9).toInstant();
    assertThat(instant(onSaturday, "dueAt")).isEqualTo(monday);
    advanceTo(monday);

    assertThat(finished("reminders", "customer-42").path("state").asText()).isEqualTo("done");
    assertThat(bodiesFor("reminders")).hasSize(1);
  }

  private void spread() throws Exception {
    run("Not all at 09:00:00");

    assertThat(api.get(Api.in("newsletter", "jobs")).findValuesAsText("dueAt"))
        .hasSize(3)
        .doesNotHaveDuplicates()
        .allMatch(due -> due.matches("2100-01-04T09:[012].*"));
  }

  private void testClock() throws Exception {
    assertThat(run("Test a 30-minute time-out in a second").path("state").asText())
        .isEqualTo("done");
    assertThat(bodiesFor("orders")).hasSize(1);
  }

  private void onDead() throws Exception {
    run("Tell me when a job dies");

    api.enqueue(Map.of("id", "order-43"));
    api.failForGood("out of stock");

    JsonNode alert = onlyBodyFor("alerts");
    assertThat(alert.path("id").asText()).isEqualTo("order-43");
    assertThat(alert.path("lastError").asText()).isEqualTo("out of stock");
  }

  private void result() throws Exception {
    assertThat(run("Give me its result").path("result").asText()).isEqualTo("all good");
  }

  private void then() throws Exception {
    run("Then run this");
    JsonNode charge = finished("payments", "pay-42");
    JsonNode follower = api.get(Api.in("mail", "jobs/" + charge.at("/followedBy/id").asText()));
    assertThat(instant(follower, "dueAt"))
        .isEqualTo(instant(charge, "finishedAt").plus(ofMinutes(5)));

    advance(ofMinutes(5));

    JsonNode receipt = onlyBodyFor("mail");
    assertThat(receipt.path("id").asText()).isEqualTo("pay-42");
    assertThat(receipt.path("result").asText()).isEqualTo("all good");
  }

  private void batch() throws Exception {
    run("When these 500 are finished, run that");

    assertThat(onlyBodyFor("books"))
        .isEqualTo(JSON.valueToTree(Map.of("total", 500, "done", 500, "dead", 0, "cancelled", 0)));
    assertThat(bodiesFor("pages")).hasSize(500);
  }

  /** Gives the reply to the recipe's last call. */
  private JsonNode run(String heading) throws Exception {
    assertThat(blocks).containsKey(heading);
    ran.add(heading);
    String script =
        "curl() { command curl --silent --show-error --noproxy '*' --max-time 100 \"$@\"; }\n"
            + blocks
                .get(heading)
                .replace("localhost:16996", api.base().getAuthority())
                .replace("localhost:8080", "127.0.0.1:" + receiver.port());
    Process shell = new ProcessBuilder("sh", "-ec", script).redirectErrorStream(true).start();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(shell.waitFor()).as(output).isZero();
    List<JsonNode> replies = JSON.readerFor(JsonNode.class).<JsonNode>readValues(output).readAll();
    assertThat(replies)
        .as("problems and warnings")
        .noneMatch(reply -> reply.has("code") || reply.has("warnings"));
    return replies.get(replies.size() - 1);
  }

  private Instant advance(Duration time) throws Exception {
    return instant(api.post("/v1/clock", Map.of("advance", time.toString()), 200), "now");
  }

  private void advanceTo(Instant time) throws Exception {
    advance(Duration.between(advance(Duration.ZERO), time));
  }

  private JsonNode finished(String topic, String id) throws Exception {
    return api.get(Api.in(topic, "jobs/" + id + "?wait=60s"));
  }

  private JsonNode onlyBodyFor(String topic) throws IOException {
    List<String> bodies =
        await("a delivery of " + topic).until(() -> bodiesFor(topic), some -> !some.isEmpty());
    assertThat(bodies).hasSize(1);
    return JSON.readTree(bodies.get(0));
  }

  private List<String> bodiesFor(String topic) {
    return receiver.calls().stream()
        .filter(call -> call.headers().get("Delayq-topic").contains(topic))
        .map(call -> UTF_8.decode(call.body().duplicate()).toString())
        .toList();
  }

  private static Instant instant(JsonNode reply, String field) {
    return Instant.parse(reply.path(field).asText());
  }
}
