package io.delayq.internal.breaker;

import static java.time.Duration.ofMillis;

import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.StoreClock;
import io.delayq.internal.rules.Decision;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.rules.JobView;
import io.delayq.internal.rules.Transition;
import io.delayq.internal.transition.Transitions;
import io.delayq.store.JobKey;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Ends the backoff of the jobs whose failures showed a host to be down. They then wait in its line
 * with the others, and go as soon as it is back.
 */
public final class Recalls {
  private static final int BATCH = 500;
  private static final Duration WAIT_FOR_AN_OUTCOME = ofMillis(100);

  private final Rows rows;
  private final Transitions transitions;
  private final StoreClock clock;
  private final IdGenerator ids;
  private final Loops.Loop loop;
  private final Map<JobKey, Long> tokens = new LinkedHashMap<>();

  public Recalls(
      Rows rows, Transitions transitions, Loops loops, StoreClock clock, IdGenerator ids) {
    this.rows = rows;
    this.transitions = transitions;
    this.clock = clock;
    this.ids = ids;
    this.loop = loops.add("recalls", this::step);
  }

  /** Takes jobs, each with the token of the attempt that failed. */
  void add(Map<JobKey, Long> failed) {
    synchronized (tokens) {
      tokens.putAll(failed);
    }
    loop.wake();
  }

  private Duration step() {
    Map<JobKey, Long> batch = new LinkedHashMap<>();
    synchronized (tokens) {
      tokens.entrySet().stream()
          .limit(BATCH)
          .forEach(each -> batch.put(each.getKey(), each.getValue()));
    }
    if (batch.isEmpty()) {
      return Loops.IDLE;
    }
    Map<JobKey, StoredJob> found = rows.findWithoutBodies(batch.keySet());
    List<Transition> steps = new ArrayList<>();
    Set<JobKey> unfinished = new HashSet<>();
    batch.forEach(
        (key, token) -> {
          StoredJob row = found.get(key);
          if (row == null) {
            return;
          }
          if (row.status().revision() == token) {
            unfinished.add(key);
          } else if (Decision.recall(JobView.withoutBody(row, clock.now()), token, ids.revision())
              instanceof Decision.Write write) {
            steps.add(write.transition());
            unfinished.add(key);
          }
        });
    unfinished.removeAll(transitions.apply(steps));
    batch.keySet().removeAll(unfinished);
    synchronized (tokens) {
      batch.forEach(tokens::remove);
    }
    return unfinished.isEmpty() ? Duration.ZERO : WAIT_FOR_AN_OUTCOME;
  }
}
