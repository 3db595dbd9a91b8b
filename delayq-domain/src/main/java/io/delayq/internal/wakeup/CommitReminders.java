package io.delayq.internal.wakeup;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import io.delayq.internal.loop.Loops;
import io.delayq.internal.loop.Moment;
import io.delayq.store.Lane;
import io.delayq.store.TopicLane;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Takes the place of {@link Wakeups} for writes in callers' transactions. Nobody sees those commit,
 * so a job is announced a few times, later and later, and is after that left to the poll. Nothing
 * is revoked, since the transaction may roll back: holders find out by renewing.
 */
public final class CommitReminders implements Notifier {
  private static final Duration FIRST_PAUSE = ofMillis(10);
  private static final Duration LONGEST_PAUSE = ofSeconds(1);
  private static final int MAX_LANES = 1000;

  private final Loops loops;
  private final Notifier wakeups;
  private final Loops.Loop loop;
  private final Map<TopicLane, Reminder> reminders = new LinkedHashMap<>();

  /** When to announce a lane next, and how long was waited for that. */
  private record Reminder(long sortAt, Moment notedAt, Moment next, Duration pause) {}

  public CommitReminders(Loops loops, Notifier wakeups) {
    this.loops = loops;
    this.wakeups = wakeups;
    this.loop = loops.add("reminders", this::step);
  }

  @Override
  public synchronized void jobDue(TopicLane lane, long sortAt) {
    if (reminders.size() < MAX_LANES) {
      Moment now = loops.now();
      Reminder fresh = new Reminder(sortAt, now, now.plus(FIRST_PAUSE), FIRST_PAUSE);
      reminders.merge(lane, fresh, CommitReminders::merged);
      loop.wake();
    }
  }

  /** As in a hint, the dead lane stands for that. */
  @Override
  public void jobsEnded(String topic) {
    jobDue(new TopicLane(topic, Lane.DEAD), 0);
  }

  /** An older job is covered too, but for no longer than it would have been alone. */
  private static Reminder merged(Reminder old, Reminder fresh) {
    boolean covered =
        old.sortAt < fresh.sortAt && !fresh.notedAt.isPast(old.notedAt, LONGEST_PAUSE);
    Reminder first = covered ? old : fresh;
    return new Reminder(first.sortAt, first.notedAt, old.next.orSooner(fresh.next), FIRST_PAUSE);
  }

  private synchronized Duration step() {
    Moment now = loops.now();
    reminders.replaceAll(
        (lane, reminder) -> reminder.next.isAfter(now) ? reminder : remind(lane, reminder, now));
    reminders.values().removeIf(reminder -> reminder.pause.compareTo(LONGEST_PAUSE) > 0);
    return loops.until(
        reminders.values().stream()
            .map(Reminder::next)
            .reduce(now.plus(Loops.IDLE), Moment::orSooner));
  }

  private Reminder remind(TopicLane lane, Reminder reminder, Moment now) {
    if (lane.lane() == Lane.DEAD) {
      wakeups.jobsEnded(lane.topic());
    } else {
      wakeups.jobDue(lane, reminder.sortAt);
    }
    Duration pause = reminder.pause.multipliedBy(3);
    return new Reminder(reminder.sortAt, reminder.notedAt, now.plus(pause), pause);
  }
}
