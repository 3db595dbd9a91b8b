package io.delayq.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs bin/delayq in a tiny checkout, with scripts standing in for Maven and Java. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  private static final String MAVEN =
      """
      echo build >> builds
      echo "the compiler says hello"
      for _ in $(seq 600); do [ -e hold ] && sleep 0.1; done
      grep -q broken delayq-app/src/main/Main.java && exit 1
      mkdir -p delayq-app/target
      cat delayq-app/src/main/Main.java > delayq-app/target/delayq-app.jar
      touch library.jar
      for flag; do case $flag in -Dlauncher.jars=*) jars=${flag#*=} ;; esac; done
      mkdir -p "$jars"
      printf %s "$(pwd -P)/library.jar" > "$jars/classpath"
      """;

  private record Ran(int status, List<String> javaArguments, String stderr) {
    String classpath() {
      return javaArguments.get(javaArguments.indexOf("-cp") + 1);
    }

    Path appJar() {
      return Path.of(classpath().split("\\*", -1)[0], "delayq-app.jar");
    }
  }

  private final Map<String, String> environment = new HashMap<>();
  private final List<Process> started = new ArrayList<>();
  private Path folder;
  private Path root;
  private Path source;
  private Path launcher;

  @BeforeEach
  void layOutACheckout(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    root = folder.resolve("a checkout");
    write(root.resolve("pom.xml"), "");
    write(root.resolve("delayq-app/pom.xml"), "");
    source = write(root.resolve("delayq-app/src/main/Main.java"), "first");
    launcher = write(root.resolve("bin/delayq"), Files.readString(Path.of("../bin/delayq")));
    write(folder.resolve("tools/mvn"), "#!/bin/sh\n" + MAVEN);
    write(folder.resolve("jdk/bin/java"), "#!/bin/sh\nprintf '%s\\n' \"$@\"");
    environment.put("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
    environment.put("JAVA_HOME", folder.resolve("jdk").toString());
  }

  @AfterEach
  void stopTheLaunchers() throws InterruptedException {
    for (Process process : started) {
      process.destroy();
      process.waitFor();
    }
  }

  @Test
  void buildsOnceAndHandsJavaItsOptionsAndArguments() throws Exception {
    environment.put("JAVA_OPTS", "-Xmx1g  *");

    Ran first = finish(start("serve", "two words", ""));
    Ran second = finish(start("serve", "two words", ""));

    assertThat(first.javaArguments())
        .containsExactly(
            "--enable-native-access=ALL-UNNAMED",
            "-XX:FreqInlineSize=100",
            "-XX:InlineSmallCode=1000",
            "-Ddelayq.terminal=false",
            "-Xmx1g",
            "*",
            "-cp",
            first.classpath(),
            Main.class.getName(),
            "serve",
            "two words",
            "");
    assertThat(first.classpath()).endsWith(":" + root.resolve("library.jar"));
    assertThat(second).isEqualTo(new Ran(0, first.javaArguments(), ""));
    assertThat(builds()).hasSize(1);
  }

  @Test
  void aRebuildLeavesTheJarsOfARunningServerAlone() throws Exception {
    Ran before = finish(start());
    write(source, "second");
    Ran after = finish(start());

    assertThat(after.appJar()).hasContent("second");
    assertThat(before.appJar()).hasContent("first");
  }

  @Test
  void aLibraryThatHasGoneIsFetchedAgain() throws Exception {
    finish(start());
    Files.delete(root.resolve("library.jar"));

    assertThat(finish(start()).status()).isZero();
    assertThat(root.resolve("library.jar")).exists();
  }

  @Test
  void twoLaunchersShareOneBuild() throws Exception {
    Path hold = write(root.resolve("hold"), "");
    Process first = start();
    await().atMost(ofMinutes(1)).until(() -> Files.exists(root.resolve("builds")));
    Process second = start();
    await()
        .atMost(ofMinutes(1))
        .until(() -> Files.readString(stderr(second)).contains("waiting for the build"));
    Files.delete(hold);

    assertThat(finish(first).appJar()).isEqualTo(finish(second).appJar()).hasContent("first");
    assertThat(builds()).hasSize(1);
  }

  @Test
  void theLockOfALauncherThatDiedIsTakenOver() throws Exception {
    Path hold = write(root.resolve("hold"), "");
    Process killed = start();
    await().atMost(ofMinutes(1)).until(() -> Files.exists(root.resolve("builds")));
    killed.destroyForcibly().waitFor();
    Files.delete(hold);

    assertThat(finish(start()).appJar()).hasContent("first");
  }

  @Test
  void aFailedBuildIsShownOnStderrAndStartsNothing() throws Exception {
    finish(start());
    write(source, "broken");

    Ran ran = finish(start());

    assertThat(ran.status()).isOne();
    assertThat(ran.javaArguments()).isEmpty();
    assertThat(ran.stderr()).contains("the compiler says hello", "the build failed");
  }

  @Test
  void aDistributionRunsItsLibFolderAlsoThroughLinks() throws Exception {
    Files.delete(root.resolve("delayq-app/pom.xml"));
    Path app = write(root.resolve("lib/delayq-app.jar"), "");
    Path library = write(root.resolve("lib/Library.jar"), "");
    Path relative = Files.createSymbolicLink(folder.resolve("link"), folder.relativize(launcher));
    launcher = Files.createSymbolicLink(folder.resolve("tools/delayq"), relative);

    assertThat(finish(start()).classpath()).isEqualTo(library + ":" + app);
    assertThat(root.resolve("builds")).doesNotExist();
  }

  @Test
  void aDistributionUsesTheClassesThatWereSavedForItsCommand() throws Exception {
    Files.delete(root.resolve("delayq-app/pom.xml"));
    Path server = write(root.resolve("lib/server.jsa"), "");
    assertThat(finish(start("get")).javaArguments()).noneMatch(word -> word.contains("Archive"));

    Path command = write(root.resolve("lib/command.jsa"), "");
    assertThat(finish(start("get")).javaArguments()).contains("-XX:SharedArchiveFile=" + command);
    assertThat(finish(start("serve")).javaArguments()).contains("-XX:SharedArchiveFile=" + server);
  }

  @Test
  void aMissingJavaOrMavenGetsOneLine() throws Exception {
    Path few = Files.createDirectory(folder.resolve("few"));
    for (String tool : List.of("bash", "dirname", "find", "cksum", "sort", "tr")) {
      Files.createSymbolicLink(few.resolve(tool), onThePath(tool));
    }
    environment.put("PATH", few.toString());
    assertThat(finish(start()).stderr()).hasLineCount(1).contains("Maven is missing");

    environment.put("JAVA_HOME", few.toString());
    assertThat(finish(start()).stderr()).hasLineCount(1).contains("has no bin/java");

    environment.remove("JAVA_HOME");
    assertThat(finish(start()).stderr()).hasLineCount(1).contains("Java is missing");
  }

  @Test
  void aJavaThatIsTooOldGetsOneLine() throws Exception {
    for (String old : List.of("1.8.0_402", "11.0.2", "16")) {
      write(folder.resolve("jdk/release"), "JAVA_VERSION=\"" + old + "\"");
      assertThat(finish(start()).stderr()).hasLineCount(1).contains("is Java " + old + ":");
    }
    for (String fit : List.of("17", "25.0.1", "110")) {
      write(folder.resolve("jdk/release"), "JAVA_VERSION=\"" + fit + "\"");
      assertThat(finish(start()).status()).isZero();
    }
  }

  private Process start(String... args) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(launcher.toString()).directory(folder.toFile());
    builder.command().addAll(List.of(args));
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process =
        builder.redirectError(folder.resolve("stderr" + started.size()).toFile()).start();
    started.add(process);
    return process;
  }

  private Ran finish(Process process) throws IOException, InterruptedException {
    String stdout = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Ran(process.waitFor(), stdout.lines().toList(), Files.readString(stderr(process)));
  }

  private Path stderr(Process process) {
    return folder.resolve("stderr" + started.indexOf(process));
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(root.resolve("builds"));
  }

  private static Path onThePath(String tool) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> Path.of(directory, tool))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow();
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }
}
