package io.delayq.chaos;

import static java.time.Duration.ofSeconds;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The servers of one drill, which share a store. */
final class Nodes implements AutoCloseable {
  /** Short, so that a drill does not spend its time waiting for leases to end. */
  static final Duration LEASE = ofSeconds(6);

  private final List<Node> all = new CopyOnWriteArrayList<>();
  private final Path folder;
  private final Thread atExit = new Thread(this::killAll, "kill-nodes");

  Nodes(Path folder) {
    this.folder = folder;
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  Node start(String store, Map<String, String> variables, String... flags) throws IOException {
    // The receiver keeps 200 idle connections, and closes any more.
    Stream<String> usual = Stream.of("--store=" + store, "--lease=" + LEASE, "--max-per-host=60");
    Node node =
        new Node(
            folder.resolve("node" + all.size()),
            variables,
            Stream.concat(usual, Stream.of(flags)).toList());
    node.start();
    all.add(node);
    return node;
  }

  List<Node> all() {
    return List.copyOf(all);
  }

  void awaitReadiness() {
    all.forEach(Node::awaitReadiness);
  }

  void killAll() {
    all.forEach(node -> node.process().kill());
  }

  @Override
  public void close() {
    killAll();
    Runtime.getRuntime().removeShutdownHook(atExit);
  }
}
