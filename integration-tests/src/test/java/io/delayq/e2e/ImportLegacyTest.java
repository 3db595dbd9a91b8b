package io.delayq.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.app.Main;
import io.delayq.app.MainInThisJvm;
import io.delayq.app.internal.Stores;
import io.delayq.servers.TestStore;
import io.delayq.store.StoreOptions;
import io.delayq.stores.Drivers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ImportLegacyTest extends EndToEnd {
  private static final String NUMBERS =
      "id bigint, topic varchar(99), delay bigint, ttr int, body text, status int, execution_time bigint, create_time bigint";
  private static final Instant LATER = Instant.parse("2037-01-31T09:00:00Z");

  private final String table = namespace + "_classic";
  private TestStore source;

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MYSQL", "MARIADB"})
  void anHttpPostTaskIsImportedPausedAndDeliveredOnceResumed(TestStore from) throws Exception {
    create(
        from,
        NUMBERS,
        "7, 'HttpPostTask', 5, 60, '{\"url\":\""
            + receiver.url()
            + "\",\"body\":\"订单\"}', 0, 1600000000, NULL",
        "8, 'HttpPostTask', 5, 60, '{\"url\":\"" + receiver.url() + "\"}', 3, 1600000000, NULL");

    assertThat(run(0, "--status", "0", "--pause").out())
        .containsPattern("Imported: +1\\s+overdue: +1")
        .containsPattern("Paused: +HttpPostTask");
    try (DelayQ delayq = open()) {
      assertThat(delayq.topics().get("HttpPostTask").settings().isPaused()).isTrue();
      delayq.topics().configure("HttpPostTask", settings -> settings.paused(false));
    }
    Api api = serve(Map.of("DELAYQ_STORE", store(), "DELAYQ_PORT", "0")).api();

    assertThat(api.awaitDone("HttpPostTask", 1).findValuesAsText("id")).containsExactly("7");
    assertThat(run(0, "--status", "0").out())
        .containsPattern("Imported: +0")
        .contains("Already there: 1");
    assertThat(receiver.calls())
        .singleElement()
        .satisfies(call -> assertThat(call.body()).isEqualTo(UTF_8.encode("订单")));
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MYSQL", "MARIADB"})
  void badRowsAreNamedAndTheRestImported(TestStore from) throws Exception {
    long seconds = LATER.getEpochSecond();
    create(
        from,
        NUMBERS,
        "1, 't', 0, 10, 'a', 0, " + seconds + ", NULL",
        "2, 't', NULL, NULL, NULL, 0, " + seconds + "000, NULL",
        "3, 't', 60, 10, '', NULL, NULL, " + (seconds - 60),
        "4, 't', 0, 10, '', 0, 1600000000, NULL",
        "5, 'HttpPostTask', 0, 10, '{', 0, 1, 1",
        "6, 't', 60, 10, '', 0, NULL, NULL",
        "7, 'no good', 0, 10, '', 0, 1, 1",
        "NULL, 't', 0, 10, '', 0, 1, 1",
        "9, 't', 0, 10, '', 2, 1600000000, 1",
        "10, 't', 0, 10, '', 2, " + seconds + "000, 1");

    assertThat(run(0).out())
        .containsPattern("2 +2 +2020-09-13T12:26:40.000Z +2037-01-31T09:00:00.000Z")
        .containsPattern("NULL +1 ")
        .contains("--status");
    MainInThisJvm dry = run(1, "--status", "0,NULL", "--dry-run", "--pause");
    assertThat(dry.out()).containsPattern("Would import: +4\\s+overdue: +1");
    assertThat(run(2, "--status", "9").err()).contains("is in no row");
    assertThat(folder).isEmptyDirectory();

    MainInThisJvm real = run(1, "--status", "0,NULL", "--json");
    assertThat(real.out()).contains("\"imported\":4,\"overdue\":1,\"alreadyThere\":0,\"bad\":4");
    assertThat(real.err())
        .isEqualTo(dry.err())
        .contains("row 5: body", "row 6: execution_time", "row 7: topic", "row without an id");
    assertThat(runTimes("1", "2", "3")).containsOnly(LATER);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "POSTGRES, timestamp, json, '2037-01-31 17:00:00'",
        "POSTGRES, timestamptz, bytea, '2037-01-31 10:00:00+01'",
        "POSTGRES, text, jsonb, '2037-01-31T09:00:00Z'",
        "POSTGRES, double precision, text, 2117005200000",
        "MYSQL, datetime(3), json, '2037-01-31 17:00:00'",
        "MYSQL, timestamp NULL, blob, FROM_UNIXTIME(2117005200)",
        "MARIADB, timestamp NULL, json, FROM_UNIXTIME(2117005200)",
        "MARIADB, varchar(30), blob, '2117005200'"
      })
  void columnsMayBeTimestampsOrText(TestStore from, String timeType, String bodyType, String time)
      throws Exception {
    create(
        from,
        "id char(9), topic text, delay text, ttr text, body %s, status char(9), execution_time %s, create_time %s"
            .formatted(bodyType, timeType, timeType),
        "'a', 't', '5', '10', '[1]', 'DELAY', " + time + ", NULL",
        "'b', 't', '5', '10', NULL, 'DELAY', NULL, " + time);

    run(0, "--status", "DELAY", "--zone", "Asia/Shanghai");

    assertThat(runTimes("a", "b")).containsExactly(LATER, LATER.plusSeconds(5));
    try (DelayQ delayq = open()) {
      assertThat(delayq.find("t", "a").orElseThrow().bodyAsText()).isEqualTo("[1]");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MYSQL"})
  void aTableLargerThanTheHeapIsStreamed(TestStore from) throws Exception {
    create(
        from,
        NUMBERS.replace("body text", from == TestStore.POSTGRES ? "body text" : "body longtext"),
        IntStream.rangeClosed(0, 80)
            .mapToObj(
                id ->
                    "%d, 't', 0, 1, REPEAT('x', %d), 0, 1, 1"
                        .formatted(id, id == 0 ? 5_000_000 : 1_000_000))
            .toArray(String[]::new));
    Path output = folder.resolve("output");
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx64m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "import-legacy",
            "--table",
            table,
            "--status",
            "0");
    command.environment().keySet().removeIf(name -> name.startsWith("DELAYQ_"));
    command.environment().putAll(Map.of("DELAYQ_FROM", from.url(), "DELAYQ_STORE", store()));

    Process process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      process.waitFor();
    } finally {
      process.destroyForcibly();
    }

    assertThat(output)
        .content()
        .containsPattern("Imported: +80")
        .contains("row 0: body has 5000000 bytes");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRES", "MYSQL"})
  void aSourceThatCannotBeReadIsNamedWithoutItsPassword(TestStore from) {
    source = from;
    assertThat(run(1).err()).contains("cannot read " + table);
    String stranger = from.url().replaceFirst("//([^/]*@)?", "//stranger:s3cr3t@");
    assertThat(run(1, "--from", stranger).err()).contains("cannot open").doesNotContain("s3cr3t");
    assertThat(run(2, "--from", "x" + stranger).err())
        .contains("--from must be")
        .doesNotContain("s3cr3t");
    assertThat(run(2, "--from", stranger.replace("s3cr3t", "s3cr3t/")).err())
        .contains("--from")
        .doesNotContain("s3cr3t");
  }

  private void create(TestStore from, String columns, String... rows) throws SQLException {
    source = from;
    try (Connection connection = Drivers.of(from).getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE "
              + table
              + " ("
              + columns
              + ")"
              + (from == TestStore.POSTGRES ? "" : " CHARSET utf8mb4"));
      for (String row : rows) {
        statement.execute("INSERT INTO " + table + " VALUES (" + row + ")");
      }
    }
  }

  private MainInThisJvm run(int expectedStatus, String... flags) {
    MainInThisJvm run =
        MainInThisJvm.run(
            Map.of("DELAYQ_FROM", source.url(), "DELAYQ_STORE", store()),
            Stream.concat(Stream.of("import-legacy", "--table", table), Stream.of(flags))
                .toArray(String[]::new));
    assertThat(run.status()).as(run.out() + run.err()).isEqualTo(expectedStatus);
    return run;
  }

  private List<Instant> runTimes(String... ids) {
    try (DelayQ delayq = open()) {
      return Stream.of(ids).map(id -> delayq.find("t", id).orElseThrow().runAt()).toList();
    }
  }

  private DelayQ open() {
    return DelayQ.builder(Stores.open(store(), StoreOptions.defaults())).start();
  }

  private String store() {
    return "sqlite:" + folder.resolve("new.db");
  }
}
