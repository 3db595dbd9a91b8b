package io.delayq.e2e;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import io.delayq.DelayQ;
import io.delayq.group.Group;
import io.delayq.group.GroupQuery;
import io.delayq.handler.Outcome;
import io.delayq.internal.signing.KeyRing;
import io.delayq.internal.template.Templates;
import io.delayq.job.Body;
import io.delayq.job.Debounce;
import io.delayq.job.Delivery;
import io.delayq.job.Job;
import io.delayq.job.JobPage;
import io.delayq.job.JobQuery;
import io.delayq.job.NewJob;
import io.delayq.job.Priority;
import io.delayq.job.Window;
import io.delayq.pull.ClaimRequest;
import io.delayq.retry.Backoff;
import io.delayq.retry.RetryPolicy;
import io.delayq.schedule.CronDialect;
import io.delayq.schedule.SavedSchedule;
import io.delayq.schedule.Schedule;
import io.delayq.signing.SigningKey;
import io.delayq.store.Store;
import io.delayq.topic.Breaker;
import io.delayq.topic.GroupRules;
import io.delayq.topic.Rate;
import io.delayq.topic.Topic;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Jobs of every state and shape, with settings, a key and schedules; and a way to compare them. */
final class Assortment {
  static final int JOBS = 1241;
  private static final String SECRET = "whsec_" + "c2VjcmV0".repeat(4);

  private static final Window NIGHTS =
      Window.in(ZoneId.of("Asia/Kolkata"))
          .days("fri, sat")
          .from(LocalTime.of(22, 0, 30))
          .to(LocalTime.of(6, 0));
  private static final NewJob FOLLOWER =
      NewJob.on("tied").after(ofDays(2)).url("http://127.0.0.1/next").header("X-Api-Key", "k");

  private Assortment() {}

  /** Runs no delivery, so none of these URLs is called. */
  static void fill(DelayQ delayq) {
    delayq
        .topics()
        .configure(
            "shapes",
            all ->
                all.paused(true)
                    .concurrency(3)
                    .rate(Rate.parse("30/m"))
                    .retention(ofDays(7))
                    .deadRetention(ofDays(90))
                    .breaker(Breaker.defaults().failures(2).giveUp(ofHours(6)))
                    .groups(GroupRules.none().concurrency(2).rate(Rate.parse("10/s")))
                    .timeout(ofSeconds(5))
                    .retry(RetryPolicy.defaults().jitter(0.125)));
    delayq
        .groups()
        .configure(
            "shapes", "客户/a b", own -> own.paused(true).concurrency(20).rate(Rate.parse("5/h")));
    delayq.groups().configure("shapes", "without-jobs", own -> own.paused(true));
    delayq.keys().save("shop", SigningKey.parse(SECRET, SECRET + "AAAA"));
    NewJob report =
        NewJob.on("reports").url("http://127.0.0.1/report").header("X-Api-Key", "k").body("é");
    delayq
        .schedules()
        .save(
            Schedule.cron("yearly", "30 2 29 2 *", report)
                .zone(ZoneId.of("Europe/Berlin"))
                .misfire(Schedule.Misfire.ALL));
    delayq
        .schedules()
        .save(Schedule.cron("leap", "0 0 9 ? 2 2#5 2044", CronDialect.QUARTZ, report));
    delayq
        .schedules()
        .save(
            Schedule.every(
                    "monthly",
                    ofDays(30),
                    report.group("acme").spread(ofHours(1)).window(NIGHTS).then(FOLLOWER))
                .overlap(Schedule.Overlap.SKIP));
    delayq
        .schedules()
        .save(
            Schedule.every(
                    "paused", ofHours(1), report.body(Body.of(Body.Type.JSON, new byte[] {'1'})))
                .paused(true));
    delayq.enqueueAll(shapes());
    for (int batch = 0; batch < 2; batch++) {
      delayq.enqueueAll(
          Collections.nCopies(600, NewJob.on("many").at(Instant.parse("2040-01-01T00:00:00Z"))));
    }
    states(delayq);
    grouped(delayq);
    timed(delayq);
    followed(delayq);
  }

  private static List<NewJob> shapes() {
    byte[] everyByte = new byte[Body.MAX_BYTES];
    IntStream.range(0, everyByte.length).forEach(i -> everyByte[i] = (byte) i);
    NewJob job = NewJob.on("shapes").after(ofDays(1));
    Delivery call = Delivery.to("https://127.0.0.1:8443/a b/é?x=%20").method(Delivery.Method.PUT);
    return List.of(
        job.id("bare"),
        job.id("BARE").body(""),
        job.id("a.-_:@+=~".repeat(22)).body("\0\r\n\"\\ é😀\u2028"),
        job.id("订单/o'neil|50% \"%41\""),
        job.id("mask/é").header("X-Stars", "********"),
        job.id("bytes").body(everyByte),
        job.id("escapes").body("\0".repeat(Body.MAX_BYTES)),
        job.id("json").body("{ \"n\": 9007199254740993, \"x\": 1.10 }"),
        job.id("scalar").body(Body.of(Body.Type.JSON, new byte[] {'4', '2'})),
        job.id("not-utf8").body(Body.of(Body.Type.TEXT, new byte[] {(byte) 0xFF})),
        job.id("call")
            .delivery(call.passrule(Map.of("data.code", "1")).signingKey("shop"))
            .header("Authorization", "Bearer s3cr3t")
            .header("X-Empty", "")
            .priority(Priority.HIGH)
            .timeout(ofMillis(1500)),
        job.id("mask").header("X-Stars", "********"),
        job.id("low")
            .priority(Priority.LOW)
            .retry(RetryPolicy.ofDelays(List.of(ofSeconds(1), ofHours(2)))),
        job.id("linear").retry(RetryPolicy.defaults().backoff(Backoff.LINEAR).maxAttempts(3)),
        job.id("grouped").group("客户/a b"),
        job.id("first").at(Instant.EPOCH),
        job.id("last")
            .at(Instant.parse("9999-12-31T23:59:59.999Z"))
            .expiresAt(Instant.parse("2100-01-01T00:00:00Z")));
  }

  private static void states(DelayQ delayq) {
    NewJob job = NewJob.on("states").body("text").retry(RetryPolicy.defaults().maxAttempts(2));
    end(delayq, job.id("done"), Outcome.done().withReply(200, "ok é"));
    end(delayq, job.id("dead"), Outcome.failedForGood("gone\n\0").withReply(410, "<html>"));
    end(delayq, job.id("backing-off"), Outcome.failed("busy").retryingIn(ofDays(1)));
    end(delayq, job.id("snoozed"), Outcome.snoozed(ofDays(1)));
    end(
        delayq,
        job.id("redriven").expiresAt(Instant.parse("2100-01-01T00:00:00Z")),
        Outcome.failedForGood("once"));
    delayq.enqueue(job.id("cancelled"));
    delayq.cancel("states", "cancelled");
    delayq.enqueue(job.id("running"));
    delayq.leases().claim(ClaimRequest.on("states").lease(ofHours(1)));
    delayq.retry("states", "redriven");
    delayq.enqueue(job.id("ready"));
  }

  private static void grouped(DelayQ delayq) {
    delayq.topics().configure("grouped", all -> all.groups(GroupRules.none().ordered(true)));
    NewJob job = NewJob.on("grouped").group("order-42");
    end(delayq, job.id("done"), Outcome.done());
    end(delayq, job.id("rejoined"), Outcome.failedForGood("once"));
    end(delayq, job.id("backing-off"), Outcome.failed("busy").retryingIn(ofDays(1)));
    delayq.retry("grouped", "rejoined");
    delayq.enqueue(job.id("ready"));
  }

  private static void timed(DelayQ delayq) {
    delayq.topics().configure("timed", all -> all.window(NIGHTS));
    NewJob job = NewJob.on("timed").at(Instant.parse("2040-01-03T12:00:00Z"));
    delayq.enqueue(job.id("put-off").spread(ofHours(1)));
    delayq.enqueue(job.id("own-window").window(NIGHTS.days("MON")));
    NewJob debounced = job.id("debounced").after(ofDays(1)).debounce(Debounce.maxWait(ofDays(2)));
    delayq.enqueue(debounced);
    delayq.enqueue(debounced.body("newer"));
  }

  private static void followed(DelayQ delayq) {
    delayq.topics().configure("tied", all -> all.onDead(FOLLOWER.body("{\"alarm\": 1.10}")));
    NewJob job = NewJob.on("tied");
    end(
        delayq,
        job.id("done").then(FOLLOWER.id("after/é").onDead(FOLLOWER.window(NIGHTS))),
        Outcome.done("42"));
    end(delayq, job.id("dead"), Outcome.failedForGood("gone"));
    NewJob later = job.after(ofDays(1));
    delayq.enqueue(
        later.id("chain").then(FOLLOWER.body(new byte[] {-1}).then(FOLLOWER.group("g"))));
    delayq.enqueueAll(
        List.of(later.id("open"), later.id("cancelled"), later.id("chain")), later.id("batch"));
    delayq.cancel("tied", "cancelled");
    delayq.enqueue(later.id("spread").spread(ofHours(1)));
    Patience.await("the batch to count its cancelled job")
        .until(
            () -> delayq.find("tied", "batch").flatMap(Job::batch).orElseThrow().cancelled() == 1);
  }

  private static void end(DelayQ delayq, NewJob job, Outcome outcome) {
    delayq.enqueue(job);
    delayq.leases().settle(delayq.leases().claim(ClaimRequest.on(job.topic())).get(0), outcome);
  }

  /** All that a user can see, by name. It shares no code with the export. */
  static Map<String, List<Object>> seenIn(DelayQ delayq, Store store) {
    Map<String, List<Object>> seen = new TreeMap<>();
    for (Topic topic : delayq.topics().list()) {
      seen.put("topic " + topic.name(), List.of(topic.settings()));
      for (Group group : delayq.groups().list(GroupQuery.on(topic.name())).groups()) {
        seen.put(
            "group " + topic.name() + "/" + group.name(),
            List.of(group.settings(), group.counts(), group.head()));
      }
      for (JobQuery query = JobQuery.on(topic.name()).limit(1000); query != null; ) {
        JobPage page = delayq.list(query);
        for (Job listed : page.jobs()) {
          Job job =
              topic.name().equals("many")
                  ? listed
                  : delayq.find(topic.name(), listed.id()).orElseThrow();
          seen.put(topic.name() + "/" + job.id(), partsOf(job));
        }
        query = page.next().map(query::after).orElse(null);
      }
    }
    for (SavedSchedule listed : delayq.schedules().list()) {
      Schedule one = delayq.schedules().find(listed.schedule().name()).orElseThrow().schedule();
      seen.put(
          "schedule " + one.name(),
          List.of(
              listed.next(),
              one.cron(),
              one.dialect(),
              one.every(),
              one.zone(),
              one.isPaused(),
              one.misfire(),
              one.overlap(),
              one.job().topic(),
              one.job().group(),
              one.job().delivery(),
              one.job().headers(),
              one.job().body(),
              Templates.partsOf(one.job())));
    }
    seen.put("key", List.of(KeyRing.read(store, "shop").orElseThrow()));
    return seen;
  }

  /** The state and the count of attempts come first. */
  private static List<Object> partsOf(Job job) {
    List<?> history =
        job.history().stream()
            .map(
                one ->
                    List.of(
                        one.number(),
                        one.ending(),
                        one.startedAt(),
                        one.duration(),
                        one.node(),
                        one.httpStatus(),
                        one.reply(),
                        one.error()))
            .toList();
    return new ArrayList<>(
        List.of(
            job.state(),
            job.attempts(),
            job.incarnation(),
            job.group(),
            job.runAt(),
            job.dueAt(),
            job.createdAt(),
            job.finishedAt(),
            job.expiresAt(),
            job.delivery(),
            List.copyOf(job.headers().entrySet()),
            job.body(),
            job.timeout(),
            job.priority(),
            job.retry(),
            job.debounce(),
            job.spread(),
            job.window(),
            job.then().map(Templates::partsOf),
            job.onDead().map(Templates::partsOf),
            job.follows(),
            job.followedBy(),
            job.batch(),
            job.result(),
            job.lastError(),
            history));
  }
}
