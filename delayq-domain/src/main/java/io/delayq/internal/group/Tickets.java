package io.delayq.internal.group;

import static java.time.Duration.ofMinutes;
import static java.util.Objects.requireNonNull;

import io.delayq.internal.reserved.ReservedRows;
import io.delayq.internal.rules.IdGenerator;
import io.delayq.internal.wakeup.Notifier;
import io.delayq.store.Count;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Scan;
import io.delayq.store.Span;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes {@link Ticket}s, and tells those who claim.
 *
 * @param clock a time that the store has told lately, at which a ticket is sure to be due
 */
public record Tickets(Store store, Notifier notifier, LongSupplier clock, IdGenerator ids) {
  /** No group that has a due job waits longer to be looked at again. */
  public static final Duration LONGEST_SLEEP = ofMinutes(5);

  private static final int PAGE = 500;

  /** Sees to it that each of these tickets exists, and comes no later than it says. */
  void issue(Collection<Ticket> wanted) {
    Map<JobKey, Ticket> left = new LinkedHashMap<>();
    wanted.forEach(ticket -> left.merge(ticket.key(), ticket, Tickets::sooner));
    Map<JobKey, Long> firstSeen = new HashMap<>();
    for (int round = 0; !left.isEmpty(); round++) {
      ReservedRows.requireRoundsLeft(round);
      Set<JobKey> settled = new HashSet<>();
      Map<JobKey, StoredJob> found = store.findWithoutBodies(left.keySet());
      List<Ticket> fresh = new ArrayList<>();
      List<Ticket> moved = new ArrayList<>();
      left.forEach(
          (key, ticket) -> {
            StoredJob row = found.get(key);
            Ticket stored = row == null ? null : Ticket.read(ticket.group(), ticket.lane(), row);
            long seen =
                firstSeen.computeIfAbsent(key, same -> stored == null ? 0 : stored.revision());
            if (stored == null) {
              fresh.add(ticket);
            } else if (stored.revision() != seen && sooner(stored, ticket).equals(stored)) {
              // A rival's change since the entry was added does as well as this one.
              settled.add(key);
            } else {
              moved.add(sooner(stored, ticket));
            }
          });
      left.keySet().removeAll(add(fresh));
      settled.addAll(move(moved));
      confirm(settled);
      left.keySet().removeAll(settled);
    }
  }

  private static Ticket sooner(Ticket one, Ticket other) {
    return one.movedTo(Math.min(one.at(), other.at()), Math.min(one.dueAt(), other.dueAt()))
        .ranked(one.ranked() || other.ranked());
  }

  /** A job of each of these groups has stopped running, so those that waited for it may go on. */
  public void unblock(Collection<GroupId> groups) {
    List<Ticket> blocked = new ArrayList<>();
    for (Ticket ticket : of(groups, lanesWithSleepers(groups))) {
      long at = Math.max(clock.getAsLong(), ticket.dueAt());
      if (at < ticket.at()) {
        blocked.add(ticket.movedTo(at, ticket.dueAt()));
      }
    }
    move(blocked);
  }

  /** For many groups, it is cheaper to ask first whether any ticket at all has been put off. */
  private Predicate<TopicLane> lanesWithSleepers(Collection<GroupId> groups) {
    List<TopicLane> lanes =
        groups.stream()
            .map(GroupId::topic)
            .distinct()
            .flatMap(topic -> Ticket.LANES.stream().map(lane -> new TopicLane(topic, lane)))
            .toList();
    if (groups.size() <= 2 * lanes.size()) {
      return lane -> true;
    }
    long now = clock.getAsLong();
    Iterator<Count> counts =
        store
            .countAll(
                lanes.stream()
                    .map(
                        lane ->
                            new Span(
                                Ticket.queueFor(lane), now + 1, now + LONGEST_SLEEP.toMillis(), 1))
                    .toList())
            .iterator();
    Set<TopicLane> withSleepers = new HashSet<>(lanes);
    lanes.stream().filter(lane -> counts.next().jobs() == 0).forEach(withSleepers::remove);
    return withSleepers::contains;
  }

  /** Gives these groups a turn whatever they waited for, and erases the tickets of empty ones. */
  public void reconsider(Collection<GroupId> groups) {
    Collection<GroupId> left = groups;
    for (int round = 0; !left.isEmpty(); round++) {
      ReservedRows.requireRoundsLeft(round);
      // A ticket that a rival has changed meanwhile, and left due, needs nothing more.
      boolean again = round > 0;
      List<Ticket> tickets =
          of(left, lane -> true).stream()
              .filter(each -> !again || !dueNow(each).equals(each))
              .toList();
      Iterator<List<StoredJob>> entries =
          store
              .scanAll(
                  tickets.stream().map(each -> new Scan(GroupEntry.all(each.group()), 1)).toList())
              .iterator();
      List<Ticket> needless = new ArrayList<>();
      List<Ticket> due = new ArrayList<>();
      tickets.forEach(each -> (entries.next().isEmpty() ? needless : due).add(dueNow(each)));
      Set<JobKey> written = new HashSet<>(move(due));
      written.addAll(erase(needless, List.of()));
      left =
          tickets.stream()
              .filter(each -> !written.contains(each.key()))
              .map(Ticket::group)
              .distinct()
              .toList();
    }
  }

  /** Gives a turn to every group of a topic that may be waiting for a limit. */
  public void reconsiderAll(String topic, long now) {
    for (Lane lane : Ticket.LANES) {
      Range asleep =
          new Range(
              Ticket.queueFor(new TopicLane(topic, lane)),
              Position.before(now + 1),
              Position.before(now + LONGEST_SLEEP.toMillis() + 1),
              false);
      for (List<StoredJob> page = store.scan(asleep, PAGE); !page.isEmpty(); ) {
        move(
            ReservedRows.read(
                store, page, row -> dueNow(Ticket.read(GroupId.ownerOf(row), lane, row))));
        // Behind a short page come only the tickets that have had their turns since.
        page =
            page.size() < PAGE
                ? List.of()
                : store.scan(asleep.beyond(page.get(PAGE - 1).position()), PAGE);
      }
    }
  }

  private Ticket dueNow(Ticket ticket) {
    long now = clock.getAsLong();
    return ticket.movedTo(Math.min(ticket.at(), now), Math.min(ticket.dueAt(), now));
  }

  private List<Ticket> of(Collection<GroupId> groups, Predicate<TopicLane> where) {
    Map<JobKey, Function<StoredJob, Ticket>> readers = new LinkedHashMap<>();
    for (GroupId group : groups) {
      Ticket.LANES.stream()
          .filter(lane -> where.test(new TopicLane(group.topic(), lane)))
          .forEach(
              lane -> readers.put(Ticket.keyOf(group, lane), row -> Ticket.read(group, lane, row)));
    }
    Map<JobKey, StoredJob> found =
        readers.isEmpty() ? Map.of() : store.findWithoutBodies(readers.keySet());
    return readers.entrySet().stream()
        .filter(each -> found.containsKey(each.getKey()))
        .map(each -> each.getValue().apply(requireNonNull(found.get(each.getKey()))))
        .toList();
  }

  private Set<JobKey> add(List<Ticket> tickets) {
    return announced(
        tickets,
        () -> store.insert(tickets.stream().map(each -> each.row(ids.revision())).toList()));
  }

  /** Stores each ticket that nobody has changed since it was read, and returns their keys. */
  public Set<JobKey> move(List<Ticket> tickets) {
    return announced(
        tickets,
        () ->
            store.update(
                tickets.stream()
                    .map(each -> new Update(each.version(), each.status(ids.revision())))
                    .toList()));
  }

  /** Likewise erases them, and these entries in the same call. */
  public Set<JobKey> erase(List<Ticket> tickets, List<GroupEntry> entries) {
    confirm(entries.stream().map(entry -> entry.job().key()).toList());
    List<Version> rows =
        Stream.concat(
                entries.stream().map(GroupEntry::version), tickets.stream().map(Ticket::version))
            .distinct()
            .toList();
    return rows.isEmpty() ? Set.of() : store.delete(rows);
  }

  /** A failover must not forget these rows' last writes and keep those that rely on them. */
  void confirm(Collection<JobKey> written) {
    if (!written.isEmpty()) {
      store.confirmAll(written);
    }
  }

  private Set<JobKey> announced(List<Ticket> tickets, Supplier<Set<JobKey>> write) {
    Set<JobKey> written = tickets.isEmpty() ? Set.of() : write.get();
    Map<TopicLane, Long> earliest = new LinkedHashMap<>();
    tickets.forEach(each -> earliest.merge(each.topicLane(), each.at(), Math::min));
    earliest.forEach(notifier::turnDue);
    return written;
  }
}
