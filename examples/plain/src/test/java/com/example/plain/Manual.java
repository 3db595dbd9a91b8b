package com.example.plain;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import io.delayq.DelayQ;
import io.delayq.DelayQBuilder;
import io.delayq.handler.JobListener;
import io.delayq.handler.Outcome;
import io.delayq.job.Codec;
import io.delayq.job.Job;
import io.delayq.job.NewJob;
import io.delayq.retry.RetryPolicy;
import io.delayq.store.StoreOptions;
import io.delayq.store.postgres.PostgresStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.LongAdder;
import javax.sql.DataSource;
import tools.jackson.databind.json.JsonMapper;

/** The code of the README and of docs/embedding.md, here so that it is compiled. */
final class Manual {
  private Manual() {}

  interface Orders {
    void closeIfUnpaid(String order);

    void insert(Connection connection, String order) throws SQLException;
  }

  interface Mail {
    boolean isUnknown(String address);

    boolean isOverQuota();

    void send(String address, String language);

    CompletableFuture<Void> sendAsync(String address);

    void welcome(UUID customer);
  }

  static void firstExample(DataSource dataSource, Orders orders) {
    try (DelayQ delayq =
        DelayQ.builder(PostgresStore.open(dataSource))
            .handle("orders", 16, job -> orders.closeIfUnpaid(job.bodyAsText()))
            .start()) {
      delayq.enqueue(NewJob.on("orders").id("order-42").body("42").after(ofMinutes(30)));
      // Jobs run for as long as delayq is open.
    }
  }

  static DelayQBuilder building(DataSource dataSource) {
    StoreOptions options = StoreOptions.defaults().namespace("shop");
    DelayQBuilder builder =
        DelayQ.builder(PostgresStore.open(dataSource, options))
            .name("shop-1")
            .shutdownGrace(ofSeconds(10));
    return builder;
  }

  static void producing(DelayQ delayq) {
    delayq.enqueue(
        NewJob.on("mail")
            .id("reminder-42")
            .body("customer@example.com")
            .header("Language", "en")
            .after(ofMinutes(10))
            .timeout(ofSeconds(30))
            .retry(RetryPolicy.defaults().maxAttempts(5)));

    delayq.move("mail", "reminder-42", ofMinutes(20));
    delayq.cancel("mail", "reminder-42");
  }

  static void handling(DelayQBuilder builder, Mail mail) {
    builder.handle(
        "mail",
        8,
        job -> {
          String address = job.bodyAsText();
          if (mail.isUnknown(address)) {
            job.failForGood("no such address");
          } else if (mail.isOverQuota()) {
            job.snooze(ofMinutes(5));
          } else {
            mail.send(address, job.headers().getOrDefault("Language", "en"));
          }
        });
  }

  static void finishingLater(DelayQBuilder builder, Mail mail) {
    builder.handleAsync(
        "newsletter",
        500,
        job -> {
          CompletableFuture<Void> sending = mail.sendAsync(job.bodyAsText());
          job.onAbort(() -> sending.cancel(true));
          return sending.thenApply(sent -> Outcome.done());
        });
  }

  static void codecs(DelayQBuilder builder, Mail mail, UUID customer) {
    Codec<UUID> uuids = Codec.text(UUID::toString, UUID::fromString);

    DelayQ delayq = builder.handle("welcome", 4, job -> mail.welcome(job.body(uuids))).start();
    delayq.enqueue(NewJob.on("welcome").body(customer, uuids));
  }

  static <T> Codec<T> json(JsonMapper mapper, Class<T> type) {
    return Codec.text(mapper::writeValueAsString, text -> mapper.readValue(text, type));
  }

  static void transactions(DelayQ delayq, DataSource dataSource, Orders orders)
      throws SQLException {
    try (Connection connection = dataSource.getConnection()) {
      connection.setAutoCommit(false);
      try {
        orders.insert(connection, "42");
        delayq.using(connection).enqueue(NewJob.on("orders").body("42").after(ofMinutes(30)));
        connection.commit();
      } catch (SQLException | RuntimeException e) {
        connection.rollback();
        throw e;
      }
    }
  }

  static void threads(DelayQBuilder builder, ThreadFactory threadFactory, Executor executor) {
    builder.threads(threadFactory).executor(executor);
  }

  static void listening(DelayQBuilder builder, LongAdder deadJobs) {
    builder.listener(
        new JobListener() {
          @Override
          public void dead(Job job) {
            deadJobs.increment();
          }
        });
  }
}
