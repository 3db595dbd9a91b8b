package io.delayq.store.sql.internal;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.Record;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.JobKey;
import io.delayq.store.Position;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Claims in three steps of one transaction: lock the due rows, lease those that fit, and read them
 * with what is left. Here each step goes claim by claim, and takes no row locks of its own.
 */
public class LockingClaims {
  /** The columns of {@link #due}. */
  protected static final List<Field<?>> CANDIDATE =
      List.of(Session.number("sort_at"), Session.text("id"), Session.number("bytes"));

  protected final Dialect dialect;
  private final JobReads reads;

  /** The store's time, and each claim's due rows, which start with {@link #CANDIDATE}. */
  public record Due(long now, List<List<Record>> rows) {}

  /** The places of the jobs that a claim takes. */
  public record Share(Claim claim, Bytes stamp, List<Position> places) {
    public List<JobKey> keys() {
      return places.stream().map(at -> new JobKey(claim.lane().topic(), at.id())).toList();
    }
  }

  /** The leased jobs, and the place of the first job that each claim has left. */
  public record Aftermath(Map<JobKey, StoredJob> leased, List<Position> firstLeft) {}

  public LockingClaims(Database database) {
    this.dialect = database.dialect();
    this.reads = dialect.reads(database);
  }

  final List<Claimed> claimAll(
      Session session, List<Claim> claims, Function<Claim, Bytes> stamps, LockingWrites writes) {
    Due due = lockDue(session, claims);
    List<Share> shares = share(claims, stamps, due);
    lease(session, shares, due.now, writes);
    Aftermath aftermath =
        read(session, claims, shares.stream().flatMap(share -> share.keys().stream()).toList());
    List<Claimed> answers = new ArrayList<>();
    for (Share share : shares) {
      List<StoredJob> jobs =
          share.keys().stream().map(key -> requireNonNull(aftermath.leased.get(key))).toList();
      answers.add(new Claimed(due.now, jobs, next(share, aftermath.firstLeft.get(answers.size()))));
    }
    return answers;
  }

  /** Locks the first due rows that are free. */
  protected Due lockDue(Session session, List<Claim> claims) {
    long now = session.readNow();
    return new Due(now, claims.stream().map(claim -> lockDue(session, claim, now)).toList());
  }

  protected List<Record> lockDue(Session session, Claim claim, long now) {
    String bytes = "length(progress) + length(envelope) + length(body)";
    return session
        .query(
            CANDIDATE,
            "{0} {1}",
            due(session, claim, claim.reach(now), bytes),
            dialect.limit(claim.maxJobs()))
        .fetch();
  }

  private static List<Share> share(List<Claim> claims, Function<Claim, Bytes> stamps, Due due) {
    List<Share> shares = new ArrayList<>();
    long bytes = 0;
    for (Claim claim : claims) {
      List<Record> rows = due.now > claim.deadline() ? List.of() : due.rows.get(shares.size());
      List<Record> taken = claim.less(0, bytes).fitting(rows, LockingClaims::size);
      bytes += taken.stream().mapToLong(LockingClaims::size).sum();
      shares.add(
          new Share(
              claim, stamps.apply(claim), taken.stream().map(LockingClaims::position).toList()));
    }
    return shares;
  }

  /**
   * Leases rows that this transaction has locked. Standard SQL cannot join two BLOBs, so Java does.
   */
  protected void lease(Session session, List<Share> shares, long now, LockingWrites writes) {
    List<JobKey> keys = shares.stream().flatMap(share -> share.keys().stream()).toList();
    Map<JobKey, StoredJob> locked = reads.find(session, keys, false, "");
    List<Update> leases = new ArrayList<>();
    for (Share share : shares) {
      for (JobKey key : share.keys()) {
        StoredJob job = requireNonNull(locked.get(key));
        leases.add(new Update(job.version(), share.claim.lease(job, now, share.stamp).status()));
      }
    }
    writes.updateRows(session, leases);
  }

  protected Aftermath read(Session session, List<Claim> claims, List<JobKey> leased) {
    List<Position> firstLeft = new ArrayList<>();
    for (Claim claim : claims) {
      firstLeft.add(
          session
              .query(CANDIDATE.subList(0, 2), "{0}", firstLeft(session, claim, "sort_at, id"))
              .fetchOptional(LockingClaims::position)
              .orElse(Position.END));
    }
    return new Aftermath(reads.find(session, leased, true, ""), firstLeft);
  }

  /** The query for all of a claim's rows up to a time, in order: their places, and more columns. */
  protected final SQL due(Session session, Claim claim, Object reach, String more) {
    return Session.sql(
        "SELECT sort_at, id, " + more + " FROM {0} AND sort_at <= {1} ORDER BY sort_at, id",
        rowsAhead(session, claim),
        reach);
  }

  /** The query for the first row after a claim's start. */
  protected final SQL firstLeft(Session session, Claim claim, String columns) {
    return Session.sql(
        "SELECT " + columns + " FROM {0} ORDER BY sort_at, id {1}",
        rowsAhead(session, claim),
        dialect.limit(1));
  }

  private SQL rowsAhead(Session session, Claim claim) {
    return Session.sql(
        "{0} WHERE {1} AND {2}",
        dialect.jobsByLane(session),
        dialect.inLane(claim.lane()),
        dialect.compare(">", claim.after()));
  }

  /** A lock may be a neighbouring scan's and brief, so a job that was passed over comes next. */
  private static Position next(Share share, Position firstLeft) {
    return Stream.concat(
            Stream.of(share.claim.after(), Position.before(firstLeft.sortAt())),
            share.places.stream())
        .filter(position -> position.compareTo(firstLeft) <= 0)
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  protected static Position position(Record row) {
    return new Position(row.get("sort_at", Long.class), row.get("id", String.class));
  }

  private static long size(Record candidate) {
    return (Long) candidate.get(2);
  }
}
