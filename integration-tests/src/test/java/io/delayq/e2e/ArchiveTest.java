package io.delayq.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.delayq.app.Main;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that {@code mvn package} made, unpacked away from the checkout. */
class ArchiveTest {
  private static final Pattern LISTENING = Pattern.compile("is listening on (\\S+)\\s");

  @TempDir static Path folder;
  private static Path archive;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    // After mvn test the application is a folder of classes, and any archive is an earlier build's.
    Path application =
        Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String name = "delayq-" + versionOf(application);
    archive = application.resolveSibling(name + ".tar.gz");
    boolean built =
        Files.isRegularFile(application)
            && Files.exists(archive)
            && System.getProperty("no.archive") == null;
    assumeTrue(built || Boolean.getBoolean("stores.required"), "this run built no archive");
    assertThat(archive).exists();

    home = unpack(archive, "with a space");
  }

  private static Path unpack(Path file, String into) throws Exception {
    String name = file.getFileName().toString().replace(".tar.gz", "");
    Path place = Files.createDirectory(folder.resolve(into));
    Process tar =
        new ProcessBuilder("tar", "-xzf", file.toString(), "-C", place.toString()).start();
    assertThat(tar.waitFor()).isZero();
    assertThat(namesIn(place)).containsExactly(name);
    return place.resolve(name);
  }

  /** Not the package's own, which is unset if one of these tests' classes was loaded first. */
  private static String versionOf(Path application) throws IOException {
    if (!Files.isRegularFile(application)) {
      return "unpackaged";
    }
    try (JarFile jar = new JarFile(application.toFile())) {
      return jar.getManifest().getMainAttributes().getValue("Implementation-Version");
    }
  }

  @Test
  void itHoldsNothingElse() throws IOException {
    assertThat(namesIn(home))
        .containsExactlyInAnyOrder("bin", "lib", "delayq.example.yaml", "LICENSE", "NOTICE");
  }

  @Test
  void theNoticeListsExactlyTheLibrariesInIt() throws IOException {
    List<String> listed =
        Files.readAllLines(home.resolve("NOTICE")).stream()
            .filter(line -> line.startsWith("    "))
            .flatMap(line -> Stream.of(line.strip().split(" ", -1)))
            .toList();

    assertThat(
            namesIn(home.resolve("lib")).stream()
                .filter(jar -> !jar.startsWith("delayq-"))
                .map(jar -> jar.replaceFirst("-\\d.*\\.jar$", "")))
        .containsExactlyInAnyOrderElementsOf(listed);
  }

  @Test
  void byItselfItRunsTheMainJobAndServesTheDashboard() throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder launcher =
        new ProcessBuilder(
            home.resolve("bin/delayq").toString(),
            "serve",
            "--port",
            "0",
            "--config",
            home.resolve("delayq.example.yaml").toString());
    launcher.environment().clear();
    launcher
        .environment()
        .putAll(
            Map.of(
                "PATH", pathWithOnly("bash", "dirname").toString(),
                "JAVA_HOME", System.getProperty("java.home"),
                "JAVA_OPTS", "-Xmx128m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"));
    Process server =
        launcher
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    try (Receiver receiver = new Receiver()) {
      Patience.await("the server to start")
          .until(() -> LISTENING.matcher(Files.readString(log)).find() || !server.isAlive());
      Matcher listening = LISTENING.matcher(Files.readString(log));
      assertThat(listening.find()).as(Files.readString(log)).isTrue();
      Api api = new Api(URI.create(listening.group(1)));

      api.enqueue(Map.of("id", "a", "delay", "200ms", "url", receiver.url()));
      api.awaitDone("a");

      assertThat(receiver.calls()).extracting(Receiver.Call::jobId).containsExactly("a");
      assertThat(api.text("/")).contains("dashboard/app.js");
      assertThat(api.text("/dashboard/preact.js")).contains("useState");
      server.destroy();
      assertThat(server.waitFor()).as("the status after SIGTERM").isZero();
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void oncePreparedItStartsFromSavedClassesAndOutdatedOnesSpoilNoOutput() throws Exception {
    // Java 17 saves no class of a jar whose path has a space.
    Path prepared = unpack(archive, "prepared");
    String launcher = prepared.resolve("bin/delayq").toString();
    // No server would start with this setting.
    output(Map.of("DELAYQ_STORE", "nonsense"), prepared.resolve("bin/prepare").toString());

    Map<String, String> telling = Map.of("JAVA_OPTS", "-Xlog:class+load");
    String saved = Main.class.getName() + " source: shared objects file";
    assertThat(output(telling, launcher, "serve", "--help")).contains(saved);
    assertThat(output(telling, launcher, "get", "--help")).contains(saved);

    for (String file : namesIn(prepared.resolve("lib"))) {
      Files.setLastModifiedTime(prepared.resolve("lib").resolve(file), FileTime.fromMillis(0));
    }
    assertThat(output(Map.of(), launcher, "--version")).startsWith("DelayQ ").hasLineCount(1);
  }

  private static String output(Map<String, String> variables, String... command) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.INHERIT);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(variables);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private static Path pathWithOnly(String... programs) throws IOException {
    Path tools = Files.createDirectory(folder.resolve("tools"));
    for (String program : programs) {
      Path real =
          Stream.of(System.getenv("PATH").split(":", -1))
              .map(place -> Path.of(place, program))
              .filter(Files::isExecutable)
              .findFirst()
              .orElseThrow();
      Files.createSymbolicLink(tools.resolve(program), real);
    }
    return tools;
  }

  private static List<String> namesIn(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }
}
