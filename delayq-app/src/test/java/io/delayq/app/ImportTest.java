package io.delayq.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.DelayQ;
import io.delayq.app.internal.Stores;
import io.delayq.internal.reserved.Intents;
import io.delayq.internal.rules.Debt;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.job.Job;
import io.delayq.store.Store;
import io.delayq.store.StoreOptions;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
  /** As a release of format 1 writes it. Every later release must read it. */
  private static final String EXPORT =
      """
      {"format":"delayq-export","version":1,"exportedAt":"2027-01-31T09:00:00.000Z"}
      {"topic":{"name":"orders","paused":true,"retention":"1d","deadRetention":"30d"}}
      {"key":{"name":"shop","secrets":["whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmV0"]}}
      """
          + job("a")
          + job("b")
          + "{\"end\":4}\n";

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void anExportThatWindowsHasSavedIsReadAndMayBeReadAgain(String encoding) throws IOException {
    byte[] saved =
        ("\uFEFF" + EXPORT.replace("\n", "\r\n\r\n")).getBytes(Charset.forName(encoding));

    assertThat(run(saved)).isZero();
    assertThat(run(saved, "--json")).isZero();

    assertThat(out.toString().replaceFirst("SQLite [\\d.]+", "SQLite").lines())
        .containsExactly(
            "Imported 2 jobs, 0 schedules, 1 key and the settings of 1 topic (into SQLite, namespace delayq).",
            "{\"jobs\":0,\"schedules\":0,\"topics\":0,\"groups\":0,\"keys\":0,\"tokens\":0,\"auditEntries\":0,\"alreadyThere\":4,\"differing\":0}");
    assertThat(err.toString()).isEmpty();
    try (DelayQ delayq = DelayQ.builder(Stores.open(store(), StoreOptions.defaults())).start()) {
      Job job = delayq.find("orders", "b").orElseThrow();
      assertThat(job.bodyAsText()).isEqualTo("Grüße");
      assertThat(job.incarnation()).hasToString("01a2ac9d-9183-7011-b425-dba43df8950f");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "id":"b"  | "id":".."     | line 5: job.id ".." must not be  | 1 job,
          "id":"b"  | "id":b        | line 5: the line is not valid JSON at column | 1 job,
          "id":"b"  | "name":"b"    | line 5: job.name is not a known field | 1 job,
          {"end":4} | {"end":5}     | line 6: the export had 5 entries, and this file has 4 | 2 jobs,
          {"end":4} | ''            | is cut off after line 6          | 2 jobs,
          ["whsec_  | [whsec_       | line 3: the line is not valid JSON | 0 jobs,
          """)
  void aFaultIsToldByItsLineWithWhatWasStored(String from, String to, String cause, String stored)
      throws IOException {
    assertThat(run(EXPORT.replace(from, to).getBytes(UTF_8))).isEqualTo(1);

    assertThat(err.toString())
        .hasLineCount(1)
        .contains(cause, "Stored so far: " + stored)
        .doesNotContain("c2VjcmV0");
    assertThat(run(EXPORT.getBytes(UTF_8))).isZero();
  }

  @Test
  void anExportThatIsCutInsideALineIsNoticed() throws IOException {
    assertThat(run(EXPORT.substring(0, EXPORT.length() - 40).getBytes(UTF_8))).isEqualTo(1);

    assertThat(err.toString())
        .contains("line 5: the file is cut off here", "Stored so far: 1 job,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                              | is empty
          {"id":"a"}                                      | use delayq add --file
          {"format":"delayq-export","version":2,"new":[]} | upgrade DelayQ
          """)
  void anotherFileCreatesNoStore(String content, String complaint) throws IOException {
    assertThat(run(content.getBytes(UTF_8))).isEqualTo(1);

    assertThat(err.toString()).contains(complaint);
    assertThat(folder.resolve("jobs.db")).doesNotExist();
  }

  @Test
  void aMistypedSourceIsNotTakenForAnEmptyOne() {
    assertThat(
            execute(
                List.of("copy", "--from", "sqlite:" + folder.resolve("typo.db"), "--to", store())))
        .isEqualTo(1);

    assertThat(err.toString()).startsWith("delayq: --from: ");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aWrongNamespaceAndATargetThatKeepsNothingAreRefused() throws IOException {
    run(EXPORT.getBytes(UTF_8));

    assertThat(execute(List.of("copy", "--from", store(), "--to", store(), "--namespace", "typo")))
        .isEqualTo(1);
    assertThat(execute(List.of("copy", "--from", store(), "--to", "memory:"))).isEqualTo(2);

    assertThat(err.toString()).contains("--from: namespace typo has no schema", "--to is memory:");
  }

  @Test
  void aCopyOfAStoreWithALeftoverIntentAsksForANodeToRunThere() {
    try (Store source = Stores.open(store(), StoreOptions.defaults())) {
      new Intents(source, source::now, new IdGenerator(new Random()), null)
          .declare(Debt.LANE, List.of(), false);
    }

    assertThat(
            execute(
                List.of("copy", "--from", store(), "--to", "sqlite:" + folder.resolve("new.db"))))
        .isEqualTo(1);

    assertThat(err.toString())
        .contains("half-done", "run one node on it")
        .doesNotContain("changed");
  }

  private static String job(String id) {
    return """
        {"job":{"id":"%s","topic":"orders","state":"delayed","runAt":"2040-01-01T00:00:00.000Z",\
        "dueAt":"2040-01-01T00:00:00.000Z","priority":"normal","attempts":0,\
        "createdAt":"2027-01-31T08:00:00.000Z","body":"Gr\\u00FC\\u00DFe","history":[],\
        "webhookId":"01a2ac9d-9183-7011-b425-dba43df8950f","bodyType":"text","failures":0,\
        "leasesLostInARow":0}}
        """
        .formatted(id);
  }

  private String store() {
    return "sqlite:" + folder.resolve("jobs.db");
  }

  private int run(byte[] file, String... flags) throws IOException {
    String path = Files.write(folder.resolve("export"), file).toString();
    return execute(
        Stream.concat(Stream.of("import", "--store", store(), path), Stream.of(flags)).toList());
  }

  private int execute(List<String> arguments) {
    return Main.commandLine(Map.of("DELAYQ_TOKEN", "the bare secret of a client"))
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(arguments.toArray(String[]::new));
  }
}
