package io.delayq.cli.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.api.internal.clock.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the commands to the server's OpenAPI document. */
class EveryRouteTest extends ClientFixture {
  private static final Map<String, String> EXEMPT =
      Map.of(
          "GET /", "the dashboard is for a browser",
          "GET /delay-q/index", "the dashboard is for a browser",
          "GET /dashboard/{name}", "the dashboard is for a browser",
          "POST /delay-q/add", "the classic interface is for old callers, and add does the same");

  private static final String TOUR =
      """
      add orders --id a --group acme --delay 1h
      add orders --id b --replace
      add orders --dry-run
      add work --csv JOBS
      get orders a
      find a
      list orders
      move orders a --delay 2h
      cancel orders a
      retry orders a
      delete orders b
      extend work 1 --lease-token LEASE
      complete work 1 --lease-token LEASE
      fail work 2 --lease-token LEASE
      release work 3 --delay 1h --lease-token LEASE
      settle work NOTHING
      topics
      topics orders
      set-topic orders --rate 5/s
      redrive orders
      purge orders --state dead
      groups orders
      groups orders acme
      pause-group orders acme
      erase-group orders acme
      erase-topic orders
      save-schedule nightly --topic orders --every 1d
      schedules
      schedules nightly
      pause-schedule nightly
      run-schedule nightly
      delete-schedule nightly
      save-key shop --secret-file SECRET
      delete-key shop
      create-token billing --role viewer
      tokens
      revoke-token billing
      whoami
      audit
      hosts
      nodes
      overview
      forecast
      status
      health
      health --alive
      metrics
      openapi
      advance-clock 1s
      """;

  private final Map<String, String> leases = new HashMap<>();

  @Test
  void everyRouteIsCalledByACommand() throws IOException {
    restart(options -> options.testClock(new TestClock()));
    String tour =
        TOUR.replace("JOBS", file("id\n1\n2\n3\n"))
            .replace("NOTHING", file(""))
            .replace("SECRET", file("whsec_" + "a".repeat(32)));
    try (FrontProxy proxy = new FrontProxy(server.url())) {
      environment.put("DELAYQ_SERVER", proxy.address());

      tour.lines().map(this::withItsLease).forEach(command -> run(command).text());

      assertThat(routes())
          .filteredOn(route -> proxy.served.stream().noneMatch(call -> isOf(route, call)))
          .as("routes that no command called")
          .containsExactlyInAnyOrderElementsOf(EXEMPT.keySet());
    }
  }

  @Test
  void everyFieldOfAJobCanBeAColumn() {
    JsonNode schemas = document().at("/components/schemas");

    assertThat(CsvColumn.FIELDS)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of("/NewJobTemplate", "/NewJob/allOf/1")
                .flatMap(schema -> writableFields(schemas.at(schema)))
                .toList());
  }

  @Test
  void everySettingOfATopicButItsPauseCanBeCleared() {
    assertThat(SetTopicCommand.SETTINGS)
        .containsExactlyInAnyOrderElementsOf(
            writableFields(document().at("/components/schemas/TopicChange"))
                .filter(field -> !field.equals("paused"))
                .toList());
  }

  @Test
  void theManualNamesEveryCommand() throws IOException {
    assertThat(Files.readString(Path.of("../docs/command-line.md")))
        .contains(ClientCommand.all(Map.of()).map(command -> "delayq " + command.name()).toList());
  }

  private String withItsLease(String command) {
    if (!command.endsWith("LEASE")) {
      return command;
    }
    for (JsonNode job : run("claim work --max 3 --json").json().path("jobs")) {
      leases.put(job.path("id").asText(), job.path("leaseToken").asText());
    }
    return command.replace("LEASE", leases.get(command.split(" ", -1)[2]));
  }

  private JsonNode document() {
    return run("openapi").json();
  }

  private List<String> routes() {
    List<String> routes = new ArrayList<>();
    for (Map.Entry<String, JsonNode> path : document().path("paths").properties()) {
      path.getValue()
          .propertyStream()
          .filter(method -> method.getValue().has("operationId"))
          .forEach(
              method -> routes.add(method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()));
    }
    return routes;
  }

  private static boolean isOf(String route, String call) {
    return call.matches(route.replaceAll("\\{\\w+}", "[^/]+"));
  }

  private static Stream<String> writableFields(JsonNode schema) {
    return schema
        .path("properties")
        .propertyStream()
        .filter(field -> !field.getValue().path("readOnly").asBoolean())
        .map(Map.Entry::getKey);
  }
}
