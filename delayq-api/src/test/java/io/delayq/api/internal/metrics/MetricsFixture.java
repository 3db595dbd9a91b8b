package io.delayq.api.internal.metrics;

import static org.awaitility.Awaitility.await;

import io.delayq.DelayQ;
import io.delayq.pull.ClaimRequest;
import io.delayq.pull.LeasedJob;
import io.delayq.store.Store;
import io.delayq.testing.InMemoryStore;
import io.delayq.testing.ManualClock;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;

/** A metered node on a manual clock, whose store's calls a test can hold up or break. */
abstract class MetricsFixture {
  final ManualClock clock = new ManualClock();
  final Metrics metrics = new Metrics(clock::nanoTime);
  volatile Obstacle obstacle = method -> {};
  volatile List<String> risks = List.of("nothing is kept");
  final Store store = metrics.meter(behindObstacle(new InMemoryStore(clock)));
  final DelayQ node = DelayQ.builder(store).driver(clock).listener(metrics.listener()).start();
  final Function<DelayQ, String> scraperOfViews = metrics.scraper(node);
  final Supplier<String> scraper = () -> scraperOfViews.apply(node);

  interface Obstacle {
    void before(String method) throws InterruptedException;
  }

  @AfterEach
  void stop() {
    obstacle = method -> {};
    node.close();
    metrics.close();
  }

  /** The samples of one scrape, by their names and labels as written, with single quotes. */
  Map<String, Double> scrape() {
    return scraper
        .get()
        .lines()
        .filter(line -> line.startsWith("delayq_"))
        .map(line -> line.replace('"', '\'').split(" ", -1))
        .collect(Collectors.toMap(sample -> sample[0], sample -> Double.valueOf(sample[1])));
  }

  /** On a busy machine, a reading can outlast the scrape that began it. */
  Map<String, Double> scrapeWithFreshCensus() {
    return await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .until(
            this::scrape, samples -> samples.getOrDefault("delayq_census_age_seconds", -1.0) == 0);
  }

  List<LeasedJob> pull(String topic, int max) {
    CompletableFuture<List<LeasedJob>> claim =
        node.leases().claimAsync(ClaimRequest.on(topic).max(max));
    clock.runDue();
    return claim.join();
  }

  private Store behindObstacle(Store behind) {
    return (Store)
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              obstacle.before(method.getName());
              return method.getName().equals("risks") ? risks : method.invoke(behind, arguments);
            });
  }
}
