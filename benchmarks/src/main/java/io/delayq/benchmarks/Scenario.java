package io.delayq.benchmarks;

import static io.delayq.benchmarks.Competitor.BARE_CLIENT;
import static io.delayq.benchmarks.Competitor.BULLMQ;
import static io.delayq.benchmarks.Competitor.DB_SCHEDULER;
import static io.delayq.benchmarks.Competitor.DELAYQ;
import static io.delayq.benchmarks.Competitor.GRAPHILE_WORKER;
import static io.delayq.benchmarks.Competitor.JOBRUNR;
import static io.delayq.benchmarks.Competitor.PYTHON;
import static io.delayq.benchmarks.Competitor.TYPESCRIPT;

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
    return hasTargets() ? this != COLD_START : this == LATENESS || systemsOn(store).size() > 1;
  }

  /** None, if it is not measured on that store. */
  List<Competitor> systemsOn(TestStore store) {
    boolean postgres = store == TestStore.POSTGRES;
    return switch (this) {
      case DRAIN, ENQUEUE, ENQUEUE_BATCH, LATENESS ->
          switch (store) {
            // JobRunr keeps finished jobs, so its drain is the retained one.
            case POSTGRES ->
                this == DRAIN
                    ? List.of(DELAYQ, DB_SCHEDULER, GRAPHILE_WORKER)
                    : List.of(DELAYQ, DB_SCHEDULER, GRAPHILE_WORKER, JOBRUNR);
            case MYSQL -> this == DRAIN ? List.of(DELAYQ, DB_SCHEDULER) : List.of(DELAYQ);
            case REDIS -> List.of(DELAYQ, BULLMQ);
            default -> List.of(DELAYQ);
          };
      case DRAIN_RETAINED -> postgres ? List.of(DELAYQ, DB_SCHEDULER, JOBRUNR) : List.of();
      case DELIVER -> postgres ? List.of(DELAYQ, BARE_CLIENT) : List.of();
      case BACKLOG, SNAPSHOT, NODES, SUSTAINED -> postgres ? List.of(DELAYQ) : List.of();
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
      case SUSTAINED -> Growth.sustained(heat);
      case START -> Growth.start(heat);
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
