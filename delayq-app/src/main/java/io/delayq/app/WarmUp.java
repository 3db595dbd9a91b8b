package io.delayq.app;

import io.delayq.DelayQ;
import io.delayq.delivery.internal.DeliveryOptions;
import io.delayq.delivery.internal.HttpExecutor;
import io.delayq.handler.JobListener;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.store.Store;
import io.delayq.testing.InMemoryStore;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpServer;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Delivers one job from a store in memory to a receiver in this process. A JVM's first delivery
 * loads hundreds of classes. Real jobs would pile up behind it and then arrive together, however
 * evenly their topic's rate had started them.
 */
final class WarmUp {
  private static final Logger LOG = System.getLogger(WarmUp.class.getName());
  private static final String LOOPBACK = "127.0.0.1";
  private static final int MOST_SECONDS = 10;

  /** Not the user's: those may forbid loopback, or name a proxy. */
  private static final DeliveryOptions DIRECT =
      new DeliveryOptions(1, null, List.of(), List.of(), List.of());

  private WarmUp() {}

  /**
   * Runs beside the rest of the start, and says in the end whether the job was delivered. A server
   * works without that, so it does not fail.
   */
  static CompletableFuture<Boolean> begin() {
    return CompletableFuture.supplyAsync(WarmUp::run)
        .exceptionally(
            failure -> {
              LOG.log(Level.DEBUG, "The warm-up failed", failure);
              return false;
            });
  }

  private static boolean run() {
    Vertx vertx = Vertx.vertx(ownOptions());
    HttpServer receiver =
        vertx.createHttpServer().requestHandler(request -> request.response().end("{}"));
    try {
      int port = receiver.listen(0, LOOPBACK).await().actualPort();
      deliver(vertx, "http://" + LOOPBACK + ":" + port + "/");
      return true;
    } finally {
      vertx.close();
    }
  }

  /** With no folder of cached files, which a start that fails meanwhile could leave behind. */
  private static VertxOptions ownOptions() {
    return new VertxOptions()
        .setEventLoopPoolSize(1)
        .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false));
  }

  private static void deliver(Vertx vertx, String url) {
    CompletableFuture<Job> delivered = new CompletableFuture<>();
    JobListener listener =
        new JobListener() {
          @Override
          public void done(Job job) {
            delivered.complete(job);
          }

          @Override
          public void failed(Job job) {
            delivered.completeExceptionally(new IllegalStateException(job.lastError().orElse("")));
          }
        };
    Store store = new InMemoryStore();
    try (HttpExecutor executor = new HttpExecutor(vertx, store, DIRECT);
        DelayQ node =
            DelayQ.builder(store)
                .deliver(executor, 1, 1)
                .listener(listener)
                .shutdownGrace(Duration.ZERO)
                .start()) {
      node.enqueue(NewJob.on("warm-up").url(url).body("{}"));
      delivered.orTimeout(MOST_SECONDS, TimeUnit.SECONDS).join();
    }
  }
}
