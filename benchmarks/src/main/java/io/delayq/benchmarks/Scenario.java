package io.delayq.benchmarks;

import static io.delayq.benchmarks.Competitor.BARE_CLIENT;
import static io.delayq.benchmarks.Competitor.BULLMQ;
import static io.delayq.benchmarks.Competitor.DB_SCHEDULER;
import static io.delayq.benchmarks.Competitor.DELAYQ;
import static io.delayq.benchmarks.Competitor.GRAPHILE_WORKER;
import static io.delayq.benchmarks.Competitor.JOBRUNR;
import static io.delayq.benchmarks.Competitor.PG_BOSS;
import static io.delayq.benchmarks.Competitor.PYTHON;
import static io.delayq.benchmarks.Competitor.TYPESCRIPT;
import static io.delayq.benchmarks.Variant.DISTANT;
import static io.delayq.benchmarks.Variant.ONE_PRODUCER;
import static io.delayq.benchmarks.Variant.OWN_IDS;
import static io.delayq.benchmarks.Variant.PLAIN;
import static io.delayq.benchmarks.Variant.SHUFFLED;
import static io.delayq.benchmarks.Variant.SLOW_RECEIVER;

import io.delayq.benchmarks.entrant.Contender.Mode;
import io.delayq.servers.TestStore;
import java.util.List;

/** What can be measured, on which stores, and of which systems. */
enum Scenario {
  DRAIN,
  DRAIN_RETAINED,
  ENQUEUE,
  ENQUEUE_BATCH,
  LATENESS,
  DELIVER,
  BACKLOG,
  SNAPSHOT,
  NODES,
  SUSTAINED,
  START,
  WORKERS,
  SLOW_HOST,
  RATES,
  MANY_RATES,
  CONCURRENCY,
  MANY_TOPICS,
  SHORT_CLAIMS,
  SCHEDULES,
  LARGE_JOBS,
  REPLACE,
  OUTAGE,
  COLD_START,
  FOLLOWER,
  WAITING,
  GROUPS_DRAIN,
  GROUPS_BLOCKED,
  GROUPS_IDLE,
  ENCRYPTION;

  static final List<TestStore> STORES =
      List.of(TestStore.POSTGRES, TestStore.MYSQL, TestStore.REDIS, TestStore.SQLITE);

  boolean isComparison() {
    return compareTo(DELIVER) <= 0;
  }

  /** Whether it has targets instead of peers. Such a scenario runs only if it is asked for. */
  boolean hasTargets() {
    return compareTo(SLOW_HOST) >= 0;
  }

  /** Whether a quick run measures it on that store. */
  boolean isQuickOn(TestStore store) {
    // A cold start is about 100,000 jobs, and has no smaller form.
    if (hasTargets()) {
      return this != COLD_START;
    }
    return this == LATENESS
        || (this == START && store == TestStore.POSTGRES)
        || (isComparison() && systemsOn(store).size() > 1);
  }

  /** The conditions under which it can be measured. */
  List<Variant> variants() {
    return switch (this) {
      case DRAIN -> List.of(PLAIN, OWN_IDS, SHUFFLED, DISTANT);
      case ENQUEUE -> List.of(PLAIN, OWN_IDS, SHUFFLED, ONE_PRODUCER, DISTANT);
      case ENQUEUE_BATCH -> List.of(PLAIN, OWN_IDS, SHUFFLED);
      case DELIVER -> List.of(PLAIN, SLOW_RECEIVER);
      default -> List.of(PLAIN);
    };
  }

  /** Those that can be measured on that store under those conditions. */
  List<Competitor> systemsOn(TestStore store, Variant variant) {
    if (variant == DISTANT && store == TestStore.SQLITE) {
      return List.of();
    }
    // JobRunr's batches take neither ids nor times.
    return systemsOn(store).stream()
        .filter(system -> system != JOBRUNR || this != ENQUEUE_BATCH || variant == PLAIN)
        .toList();
  }

  /** None, if it is not measured on that store. */
  private List<Competitor> systemsOn(TestStore store) {
    boolean postgres = store == TestStore.POSTGRES;
    return switch (this) {
      case DRAIN, ENQUEUE, ENQUEUE_BATCH, LATENESS ->
          switch (store) {
            // JobRunr and pg-boss keep finished jobs, so their drain is the retained one.
            case POSTGRES ->
                this == DRAIN
                    ? List.of(DELAYQ, DB_SCHEDULER, GRAPHILE_WORKER)
                    : List.of(DELAYQ, DB_SCHEDULER, GRAPHILE_WORKER, PG_BOSS, JOBRUNR);
            case MYSQL ->
                this == DRAIN || this == LATENESS ? List.of(DELAYQ, DB_SCHEDULER) : List.of(DELAYQ);
            case REDIS -> List.of(DELAYQ, BULLMQ);
            default -> List.of(DELAYQ);
          };
      case DRAIN_RETAINED -> postgres ? List.of(DELAYQ, DB_SCHEDULER, PG_BOSS, JOBRUNR) : List.of();
      case SUSTAINED -> postgres || store == TestStore.REDIS ? ENQUEUE.systemsOn(store) : List.of();
      case DELIVER -> postgres ? List.of(DELAYQ, BARE_CLIENT) : List.of();
      case BACKLOG, SNAPSHOT, NODES -> postgres ? List.of(DELAYQ) : List.of();
      case START -> List.of(DELAYQ);
      case WORKERS -> store == TestStore.REDIS ? List.of(TYPESCRIPT, PYTHON, BULLMQ) : List.of();
      case GROUPS_DRAIN ->
          postgres ? List.of(DELAYQ, GRAPHILE_WORKER) : GROUPS_IDLE.systemsOn(store);
      case GROUPS_BLOCKED, GROUPS_IDLE ->
          postgres || store == TestStore.REDIS ? List.of(DELAYQ) : List.of();
      default -> store == TestStore.SQLITE ? List.of() : List.of(DELAYQ);
    };
  }

  void run(Heat heat) throws Exception {
    switch (this) {
      case DRAIN -> Comparisons.drain(heat, toString(), Mode.DELETING);
      case DRAIN_RETAINED -> Comparisons.drain(heat, toString(), Mode.KEEPING);
      case ENQUEUE -> Comparisons.enqueue(heat);
      case ENQUEUE_BATCH -> Comparisons.enqueueBatch(heat);
      case LATENESS -> Comparisons.lateness(heat);
      case DELIVER -> Deliveries.compare(heat);
      case BACKLOG -> Growth.backlog(heat);
      case SNAPSHOT -> Growth.snapshot(heat);
      case NODES -> Growth.nodes(heat);
      case SUSTAINED -> Sustained.compare(heat);
      case START -> Starts.time(heat);
      case WORKERS -> PullWorkers.compare(heat);
      case SLOW_HOST -> {
        heat.stage(stage -> SlowHosts.backlog(stage, heat.sizes.pick(1_500, 100_000), 200));
        heat.stage(stage -> SlowHosts.backlog(stage, heat.sizes.pick(300, 10_000), 2_000));
      }
      case RATES -> heat.stage(Limits::rates);
      case MANY_RATES -> heat.stage(Limits::manyRates);
      case CONCURRENCY -> heat.stage(Limits::concurrency);
      case MANY_TOPICS -> heat.stage(Crowds::topics);
      case SHORT_CLAIMS -> heat.stage(Crowds::shortClaims);
      case SCHEDULES -> heat.stage(Crowds::schedules);
      case LARGE_JOBS -> heat.stage(SlowHosts::largeJobs);
      case REPLACE -> heat.stage(Crowds::replace);
      case OUTAGE -> heat.stage(SlowHosts::outage);
      case COLD_START -> heat.stage(Deliveries::fromCold);
      case FOLLOWER -> heat.stage(Sequels::follower);
      case WAITING -> heat.stage(Sequels::waiting);
      case GROUPS_DRAIN -> GroupDrains.compare(heat);
      case GROUPS_BLOCKED -> GroupBacklogs.blocked(heat);
      case GROUPS_IDLE -> GroupBacklogs.idle(heat);
      case ENCRYPTION -> EncryptedDrains.compare(heat);
    }
  }

  @Override
  public String toString() {
    return Results.label(this);
  }
}
