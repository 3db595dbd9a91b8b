package io.delayq.benchmarks.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.job.JobState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times the dashboard's calls on a server whose store {@link LargeStore} has filled, and measures
 * {@link Lateness} with and without open dashboards.
 */
public final class Dashboard {
  private static final String JOBS = "/v1/topics/orders/jobs?limit=50";
  private static final List<String> READINGS =
      List.of(
          "/v1/overview",
          "/v1/forecast?span=hour",
          "/v1/forecast?span=day",
          "/v1/forecast?span=month");

  /** No job, a hundred jobs, and the ten thousand that finished first and so are listed last. */
  private static final List<String> PREFIXES = List.of("absent", "job-10000", "job-100");

  private static final int REPEATS = 10;
  private static final int DASHBOARDS = 6;

  private final int port;

  private Dashboard(int port) {
    this.port = port;
  }

  /** Takes the server's port, 16996 unless given. */
  public static void main(String[] arguments) throws Exception {
    Dashboard run = new Dashboard(arguments.length > 0 ? Integer.parseInt(arguments[0]) : 16996);
    run.timePages();
    for (int round = 0; round < 2; round++) {
      System.out.println("no dashboard: " + Lateness.measure(run.port));
      run.measureLatenessWhilePolled();
    }
  }

  private void timePages() throws IOException, InterruptedException {
    new Calls(port).get("/healthz");
    for (String reading : READINGS) {
      time(
          reading,
          calls -> {
            while (!calls.get(reading).has("countedAt")) {
              TimeUnit.MILLISECONDS.sleep(100);
            }
          });
    }
    List<String> targets =
        new ArrayList<>(List.of("/v1/node", "/v1/schedules", JOBS, JOBS + "&idPrefix=job-"));
    Stream.of(JobState.values()).forEach(state -> targets.add(JOBS + "&state=" + state));
    for (String target : targets) {
      time(target, calls -> calls.get(target));
    }
    for (String prefix : PREFIXES) {
      time("a whole search for " + prefix, calls -> search(calls, prefix));
    }
    for (String far : List.of("job-090", "job-110")) {
      JsonNode page = search(new Calls(port), far);
      time(
          "the page after " + far,
          calls -> calls.get(JOBS + "&after=" + page.get("next").asText()));
      time(
          "one job near " + far,
          calls -> calls.get("/v1/topics/orders/jobs/" + page.at("/jobs/0/id").asText()));
    }
  }

  /** Reads on until it has a page of jobs or the end, and returns the last reply. */
  private static JsonNode search(Calls calls, String prefix)
      throws IOException, InterruptedException {
    String target = JOBS + "&idPrefix=" + prefix;
    JsonNode page = calls.get(target);
    for (int found = page.get("jobs").size();
        found < 50 && page.hasNonNull("next");
        found += page.get("jobs").size()) {
      page = calls.get(target + "&after=" + page.get("next").asText());
    }
    return page;
  }

  private interface Page {
    void load(Calls calls) throws IOException, InterruptedException;
  }

  private void time(String name, Page page) throws IOException, InterruptedException {
    Calls cold = new Calls(port);
    page.load(cold);
    Calls warm = new Calls(port);
    for (int repeat = 0; repeat < REPEATS; repeat++) {
      page.load(warm);
    }
    System.out.printf("%-48s first: %s | %d more: %s%n", name, cold, REPEATS, warm);
  }

  private void measureLatenessWhilePolled()
      throws IOException, InterruptedException, ExecutionException {
    Calls calls = new Calls(port);
    CountDownLatch over = new CountDownLatch(1);
    ExecutorService browsers = Executors.newFixedThreadPool(DASHBOARDS);
    try {
      List<Future<Boolean>> polls =
          IntStream.range(0, DASHBOARDS)
              .mapToObj(n -> browsers.submit(() -> poll(calls, n, over)))
              .toList();
      String lateness = Lateness.measure(port);
      over.countDown();
      for (Future<Boolean> poll : polls) {
        poll.get();
      }
      System.out.println(DASHBOARDS + " dashboards: " + lateness + "; their calls: " + calls);
    } finally {
      browsers.shutdownNow();
    }
  }

  /** Each span is on some screen, and each dashboard refreshes a list as well. */
  private static boolean poll(Calls calls, int number, CountDownLatch over)
      throws IOException, InterruptedException {
    TimeUnit.MILLISECONDS.sleep(2000L * number / DASHBOARDS);
    do {
      for (String target :
          List.of("/v1/node", READINGS.get(0), READINGS.get(1 + number % 3), JOBS)) {
        calls.get(target);
      }
    } while (!over.await(2, TimeUnit.SECONDS));
    return true;
  }
}
