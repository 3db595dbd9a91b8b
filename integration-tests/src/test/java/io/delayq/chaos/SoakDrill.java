package io.delayq.chaos;

import static java.time.Duration.ofMinutes;
import static java.util.stream.Collectors.averagingLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.delayq.e2e.Patience;
import io.delayq.servers.Exit;
import io.delayq.servers.Postgres;
import io.delayq.servers.Sql;
import io.delayq.servers.TestStore;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A steady load for a long time, with no fault: nothing may grow. */
@Tag("soak")
@Timeout(value = 1, unit = TimeUnit.DAYS)
class SoakDrill {
  private static final int MINUTES = Integer.getInteger("chaos.minutes", 15);
  private static final int RATE = 400;
  private static final int SAMPLES = 45;

  /** Heap and threads are sums over the nodes. The heap is what a full collection leaves. */
  private record Sample(long heapKiB, long threads, long connections, long tableKiB) {}

  @Test
  void heapThreadsConnectionsAndTableStayFlat() throws Exception {
    try (Stage stage = new Stage("soak", TestStore.POSTGRES);
        Connection observer = Postgres.connect(stage.store.url())) {
      stage.nodes.start(stage.store.url(), Map.of());
      stage.nodes.start(stage.store.url(), Map.of());
      stage.nodes.awaitReadiness();
      try (Traffic traffic = new Traffic(stage.nodes.all())) {
        traffic.configure(Map.of("retention", "10s", "deadRetention", "10s"));
        traffic.mix(RATE);
        List<Sample> samples = new ArrayList<>();
        Instant began = Instant.now();
        for (int i = 1; i <= SAMPLES; i++) {
          Instant due = began.plus(ofMinutes(MINUTES).multipliedBy(i).dividedBy(SAMPLES));
          while (Instant.now().isBefore(due)) {
            traffic.awaitMore(1);
          }
          samples.add(sample(stage, observer));
          System.out.printf(
              "  %4d s  %s%n", Duration.between(began, due).toSeconds(), samples.get(i - 1));
        }
        // So that no job goes while it is being read.
        traffic.configure(Map.of("retention", "1h", "deadRetention", "1h"));
        Judgement judgement = traffic.judge(Set.copyOf(Topics.ALL), Map.of());
        System.out.printf("  %s%n", judgement);

        judgement.requireSound();
        assertThat((double) judgement.verdict().accepted())
            .as("jobs at a steady rate")
            .isGreaterThan(0.95 * RATE * 60 * MINUTES);
        requireFlat("heap", samples, Sample::heapKiB);
        requireFlat("threads", samples, Sample::threads);
        requireFlat("connections", samples, Sample::connections);
        requireFlat("table", samples, Sample::tableKiB);
      }
    }
  }

  /** The first third is for filling pools and the table. Steady growth would give 1.67 here. */
  private static void requireFlat(
      String what, List<Sample> samples, ToLongFunction<Sample> figure) {
    double middle =
        samples.subList(SAMPLES / 3, 2 * SAMPLES / 3).stream().collect(averagingLong(figure));
    double last = samples.subList(2 * SAMPLES / 3, SAMPLES).stream().collect(averagingLong(figure));
    System.out.printf("  %s: %,.0f in the middle third, %,.0f in the last%n", what, middle, last);
    assertThat(last).as(what).isPositive().isLessThan(middle * 1.15);
  }

  private static Sample sample(Stage stage, Connection observer) throws Exception {
    long heap = 0;
    long threads = 0;
    for (Node node : stage.nodes.all()) {
      heap += askJvm(node, "GC.class_histogram", "Total +\\d+ +(\\d+)");
      threads += askJvm(node, "PerfCounter.print", "java.threads.live=(\\d+)");
    }
    return new Sample(
        heap / 1024,
        threads,
        number(
            observer,
            "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"),
        number(observer, "SELECT pg_total_relation_size('delayq_job') / 1024"));
  }

  private static long askJvm(Node node, String command, String pattern) throws IOException {
    Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
    Exit exit =
        Exit.of(
            new ProcessBuilder(jcmd.toString(), String.valueOf(node.process().pid()), command),
            Patience.LIMIT);
    Matcher found = Pattern.compile(pattern).matcher(exit.output());
    assertThat(found.find()).as("%s gave its figure: %s", command, exit.output()).isTrue();
    return Long.parseLong(found.group(1));
  }

  private static long number(Connection connection, String query) throws SQLException {
    return Long.parseLong(Sql.column(connection, query).get(0));
  }
}
