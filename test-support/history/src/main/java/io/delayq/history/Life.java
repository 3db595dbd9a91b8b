package io.delayq.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a history holds about one job.
 *
 * @param runs in the order of their attempts, which is that of their leases unless it was retried
 * @param changes those that may have reached it
 * @param sweeps those that may have found it
 * @param successors the replaces, debounced calls and followers that may have overwritten it
 * @param wasAskedFor whether any change was sent for its id, to whatever effect
 * @param closure that of its window, or else of its topic's
 */
record Life(
    Send send,
    List<Run> runs,
    List<Change> changes,
    List<Sweep> sweeps,
    List<Send> successors,
    Fate fate,
    boolean forgotten,
    boolean hasItsIdAlone,
    boolean wasAskedFor,
    @Nullable Closure closure) {
  static List<Life> allIn(History history, Conditions conditions, Troubles troubles) {
    Map<String, List<Run>> runs = history.runs.stream().collect(groupingBy(run -> run.seen.tag()));
    Map<Name, List<Change>> changes =
        history.changes.stream().collect(groupingBy(change -> change.name));
    Map<Name, List<Send>> namesakes = history.sends.stream().collect(groupingBy(send -> send.name));
    return history.sends.stream()
        .map(
            send ->
                new Life(
                    send,
                    runs.getOrDefault(send.tag, List.of()).stream()
                        .sorted(Comparator.comparingInt(run -> run.seen.attempt()))
                        .toList(),
                    changes.getOrDefault(send.name, List.of()).stream()
                        .filter(change -> change.mayHaveReached(send))
                        .toList(),
                    List.of(),
                    namesakes.getOrDefault(send.name, List.of()).stream()
                        .filter(other -> other.kind != Send.Kind.ENQUEUE)
                        .filter(
                            other ->
                                other != send
                                    && (!other.span.precedes(send.span)
                                        || waitedFor(send, other, runs)))
                        .toList(),
                    history.fates.getOrDefault(send.tag, Fate.GONE),
                    conditions.forgetfulTopics().contains(send.name.topic()),
                    namesakes.getOrDefault(send.name, List.of()).size() == 1,
                    changes.containsKey(send.name),
                    send.closure != null ? send.closure : history.closures.get(send.name.topic())))
        .map(
            job ->
                job.with(
                    history.sweeps.stream()
                        .filter(sweep -> sweep.mayHaveFound(job, troubles))
                        .toList()))
        .toList();
  }

  private Life with(List<Sweep> found) {
    return new Life(
        send,
        runs,
        changes,
        found,
        successors,
        fate,
        forgotten,
        hasItsIdAlone,
        wasAskedFor,
        closure);
  }

  /** The changes that may have reached it, those of sweeps among them. */
  Stream<Change> allChanges() {
    return Stream.concat(changes.stream(), sweeps.stream().map(Sweep::change));
  }

  /**
   * Whether an earlier debounced call ran only after this plain job had found its id free. It has
   * then taken the job's place: once that had ended, or at any time if it is of a transaction.
   */
  private static boolean waitedFor(Send plain, Send call, Map<String, List<Run>> runs) {
    List<Run> own = runs.getOrDefault(plain.tag, List.of());
    List<Run> later = runs.getOrDefault(call.tag, List.of());
    boolean mayHaveEnded =
        plain.expires()
            || own.stream()
                .anyMatch(run -> run.ending != null && run.ending != Run.Ending.GIVEN_BACK);
    return plain.kind == Send.Kind.ENQUEUE
        && call.isDebounced()
        && (mayHaveEnded || call.joined)
        && Stream.concat(Stream.of(plain.span.began), own.stream().map(run -> run.start.ended()))
            .allMatch(moment -> later.stream().allMatch(next -> moment < next.start.began))
        && !later.isEmpty();
  }

  /** Whether it may have found its id taken by a job that was erased before the call was over. */
  boolean mayHaveWaitedForItsId() {
    return !hasItsIdAlone
        && (forgotten
            || changes(Change.Kind.DELETE)
                .anyMatch(erasure -> erasure.span.touches(send.span.began, send.span.ended())));
  }

  Stream<Change> changes(Change.Kind kind) {
    return allChanges().filter(change -> change.kind == kind);
  }

  boolean mayHaveBeen(Change.Kind kind) {
    return changes(kind).findAny().isPresent();
  }

  /** The cancels whose callers were told that they cancelled this very job. */
  Stream<Change> cancels() {
    return changes(Change.Kind.CANCEL).filter(change -> change.found != null);
  }

  boolean wasReported(Run.Ending ending) {
    return runs.stream().anyMatch(run -> run.ending == ending);
  }

  List<Run> acceptedRuns() {
    return runs.stream().filter(Run::isAccepted).toList();
  }

  /** The first moment at which it may have left the store. */
  long firstErasure() {
    Stream<Span> erasers =
        Stream.concat(
            changes(Change.Kind.DELETE).map(change -> change.span),
            successors.stream().map(other -> other.span));
    Stream<Span> endings =
        Stream.concat(
            changes(Change.Kind.CANCEL).map(change -> change.span),
            runs.stream().map(run -> run.start));
    return (forgotten ? Stream.concat(erasers, endings) : erasers)
        .mapToLong(span -> span.began)
        .min()
        .orElse(Span.OPEN);
  }

  @Override
  public String toString() {
    return Stream.of(
            List.of(send), runs, changes, sweeps, successors, List.of("in the end: " + fate))
        .flatMap(List::stream)
        .map(event -> "\n  " + event)
        .collect(joining());
  }
}
