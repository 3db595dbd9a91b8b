package io.delayq.internal.crypto;

import io.delayq.internal.breaker.OutageStore;
import io.delayq.internal.codec.Sealed;
import io.delayq.internal.codec.Stamp;
import io.delayq.internal.codec.TopicCodec;
import io.delayq.internal.debounce.Rerun;
import io.delayq.internal.rules.ScheduledJobs;
import io.delayq.internal.settings.TopicSettingsStore;
import io.delayq.internal.signing.KeyRing;
import io.delayq.internal.text.Names;
import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.NamedValues;
import io.delayq.store.Status;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What of a store is encrypted, and how each part is sealed and opened. A part whose key is missing
 * passes both ways as it is, so a node without the key can put a job back and harms nothing.
 */
record Sealing(Sealer sealer) {
  /** Stands for a part that fails its check. The engine takes it for damaged. */
  static final Bytes DAMAGED = Bytes.wrap(new byte[1]);

  /** Signing keys, a topic's follower, and the last error of a host that is down. */
  static final List<String> VALUES =
      List.of(KeyRing.PREFIX, TopicSettingsStore.PREFIX, OutageStore.PREFIX);

  /** The engine's other rows hold only names, ids and times. */
  static boolean covers(String topic) {
    return !Names.isReserved(topic)
        || topic.equals(ScheduledJobs.SCHEDULES.topic())
        || topic.equals(Rerun.LANE.topic());
  }

  StoredJob seal(StoredJob job) {
    if (!covers(job.key().topic()) || Sealed.is(job.envelope())) {
      return job;
    }
    Bytes body =
        job.body().size() == 0 ? job.body() : sealer.seal(job.body(), placeOf(job.key(), "body"));
    return new StoredJob(
        job.key(),
        seal(job.key(), job.status()),
        job.createdAt(),
        sealer.seal(job.envelope(), placeOf(job.key(), "envelope")),
        body);
  }

  Update seal(Update update) {
    return covers(update.key().topic())
        ? new Update(update.expected(), seal(update.key(), update.next()))
        : update;
  }

  private Status seal(JobKey key, Status status) {
    return isBlank(status.progress()) || Sealed.is(status.progress())
        ? status
        : with(status, sealer.seal(status.progress(), placeOf(key, "progress")));
  }

  /** A claim's stamp is written by the store, and tells only a node's name. */
  private static boolean isBlank(Bytes progress) {
    return progress.size() == 0 || Stamp.isAllOf(progress);
  }

  StoredJob open(StoredJob job) {
    if (!covers(job.key().topic())) {
      return job;
    }
    Bytes envelope = job.envelope();
    Bytes body = job.body();
    if (isOurs(envelope)) {
      // A store appends only to a progress. Bytes behind another part would pass for its own.
      Optional<Bytes> plain =
          body.size() == 0 ? Optional.of(body) : sealer.openAlone(body, placeOf(job.key(), "body"));
      envelope =
          plain.isPresent()
              ? sealer.openAlone(envelope, placeOf(job.key(), "envelope")).orElse(DAMAGED)
              : DAMAGED;
      body = plain.orElse(Bytes.EMPTY);
    }
    Status status = with(job.status(), open(job.status().progress(), job.key(), "progress"));
    return new StoredJob(job.key(), status, job.createdAt(), envelope, body);
  }

  private Bytes open(Bytes stored, JobKey key, String part) {
    return isOurs(stored) ? sealer.open(stored, placeOf(key, part)).orElse(DAMAGED) : stored;
  }

  /** Whether another key, or none, wrote a part of this row as it is stored. */
  boolean isStale(StoredJob stored) {
    Bytes progress = stored.status().progress();
    return !sealer.isCurrent(stored.envelope())
        || !(isBlank(progress) || sealer.isCurrent(progress));
  }

  NamedValues.@Nullable Value seal(String name, NamedValues.@Nullable Value value) {
    return value == null || !isSecret(name, value.bytes())
        ? value
        : new NamedValues.Value(value.revision(), sealer.seal(value.bytes(), name));
  }

  NamedValues.Value open(String name, NamedValues.Value value) {
    return VALUES.stream().anyMatch(name::startsWith) && isOurs(value.bytes())
        ? new NamedValues.Value(value.revision(), sealer.open(value.bytes(), name).orElse(DAMAGED))
        : value;
  }

  boolean isStale(String name, Bytes stored) {
    return Sealed.is(stored) ? !sealer.isCurrent(stored) : isSecret(name, stored);
  }

  /**
   * Settings of the first version have no follower, and stay readable for a node without the key.
   */
  private static boolean isSecret(String name, Bytes plain) {
    return !Sealed.is(plain)
        && VALUES.stream().anyMatch(name::startsWith)
        && !(name.startsWith(TopicSettingsStore.PREFIX) && TopicCodec.isPlain(plain));
  }

  private boolean isOurs(Bytes stored) {
    return Sealed.is(stored) && sealer.hasTheKeyOf(stored);
  }

  private static String placeOf(JobKey key, String part) {
    return key.topic() + "/" + key.id() + " " + part;
  }

  private static Status with(Status was, Bytes progress) {
    return new Status(
        was.lane(),
        was.sortAt(),
        was.runAt(),
        was.dueAt(),
        was.attempts(),
        was.revision(),
        progress);
  }
}
