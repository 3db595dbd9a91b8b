package io.delayq.e2e;

import static io.delayq.e2e.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.app.Main;
import io.delayq.servers.Exit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code delayq serve} in a JVM of its own. */
public final class ServerProcess {
  private static final String HOST_NAME = "test-host";
  private static final Pattern LISTENING = Pattern.compile("is listening on ([^\\s\"]+)[\"\\r\\n]");

  private final Path folder;
  private final Process process;

  /** Starts the process in {@code folder}, which also takes its output and temporary files. */
  public ServerProcess(Path folder, Map<String, String> variables, List<String> flags)
      throws IOException {
    this(folder, command -> {}, variables, flags);
  }

  /** Lets the caller edit the command line first. */
  ServerProcess(
      Path folder, Consumer<List<String>> edit, Map<String, String> variables, List<String> flags)
      throws IOException {
    this.folder = folder;
    ProcessBuilder builder =
        delayq(folder, variables, Stream.concat(Stream.of("serve"), flags.stream()).toList());
    edit.accept(builder.command());
    process = builder.start();
  }

  /** Any command of the program, set up in the same way. */
  static ProcessBuilder delayq(Path folder, Map<String, String> variables, List<String> arguments)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-Xmx128m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            ClassArchive.option(),
            "-Xlog:cds*=off",
            "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")),
            "-cp",
            ClassArchive.CLASS_PATH,
            Main.class.getName());
    builder.command().addAll(arguments);
    // As the launcher does.
    builder
        .command()
        .addAll(
            builder.command().indexOf("-cp"),
            Stream.of(variables.getOrDefault("JAVA_OPTS", "").split(" ", -1))
                .filter(option -> !option.isEmpty())
                .toList());
    builder.environment().keySet().removeIf(name -> name.matches("DELAYQ_.*|.*JAVA.*_OPTIONS"));
    builder.environment().put("HOSTNAME", HOST_NAME);
    builder.environment().putAll(variables);
    return builder
        .directory(folder.toFile())
        .redirectOutput(folder.resolve("stdout").toFile())
        .redirectError(folder.resolve("stderr").toFile());
  }

  /** A client for its API, once it says that it is listening. */
  public Api api() {
    await("the server to start").until(() -> LISTENING.matcher(log()).find() || !process.isAlive());
    Matcher listening = LISTENING.matcher(log());
    assertThat(listening.find()).as("the server started: %s", log()).isTrue();
    return new Api(URI.create(listening.group(1)));
  }

  /** The name that it writes into a job's history. */
  String node() {
    return HOST_NAME + ":" + process.pid();
  }

  public String log() {
    return read("stderr");
  }

  String stdout() {
    return read("stdout");
  }

  Path temporaryFiles() {
    return folder.resolve("tmp");
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Sends a signal, such as {@code STOP}. */
  public void signal(String name) throws IOException {
    Exit exit = Exit.ofSignal(name, process);
    assertThat(exit.succeeded()).as("SIG%s was sent: %s", name, exit.output()).isTrue();
  }

  void sigterm() {
    process.destroy();
  }

  /** Sends SIGKILL, and waits until the process is gone. */
  public void kill() {
    process.destroyForcibly();
    awaitExit();
  }

  public int awaitExit() {
    return process
        .onExit()
        .orTimeout(Patience.LIMIT.toSeconds(), TimeUnit.SECONDS)
        .join()
        .exitValue();
  }

  private String read(String stream) {
    try {
      return new String(Files.readAllBytes(folder.resolve(stream)), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
