package io.delayq.store.redis;

import io.delayq.store.Bytes;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Status;
import io.delayq.store.StoreException;
import io.delayq.store.StoredJob;
import io.delayq.store.Version;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** A job as its record, whose bytes bucket.lua describes, and a large body apart from that. */
final class Records {
  /** Each change copies the whole record, and each listing reads it. */
  private static final int LARGEST_BODY_WITHIN = 1024;

  private static final int VERSION_BYTES = Long.BYTES + 1;
  private static final int STATUS_BYTES =
      Double.BYTES + VERSION_BYTES + Integer.BYTES + 2 * Long.BYTES;

  private Records() {}

  static byte[] version(long revision, Lane lane) {
    return ByteBuffer.allocate(VERSION_BYTES).putLong(revision).put((byte) lane.code()).array();
  }

  static byte[] version(Version version) {
    return version(version.revision(), version.lane());
  }

  /** The part of a record that an update replaces. */
  static byte[] status(Status status) {
    return ByteBuffer.allocate(STATUS_BYTES + status.progress().size())
        .putDouble((double) status.sortAt())
        .put(version(status.revision(), status.lane()))
        .putInt(status.attempts())
        .putLong(status.runAt())
        .putLong(status.dueAt())
        .put(status.progress().array())
        .array();
  }

  /** Adds all of a job but its id to a script's arguments. */
  static void write(Call call, StoredJob job) {
    byte[] status = status(job.status());
    boolean small = job.body().size() <= LARGEST_BODY_WITHIN;
    Bytes within = small ? job.body() : Bytes.EMPTY;
    Bytes apart = small ? Bytes.EMPTY : job.body();
    int constant = Long.BYTES + Integer.BYTES + job.envelope().size() + within.size();
    ByteBuffer record =
        ByteBuffer.allocate(2 * Integer.BYTES + status.length + constant)
            .putInt(apart.size())
            .putInt(constant)
            .put(status)
            .putLong(job.createdAt())
            .putInt(job.envelope().size())
            .put(job.envelope().array())
            .put(within.array());
    call.with(job.status().sortAt()).with(record.array()).with(apart.array());
  }

  /** The jobs in a reply of ids, records and bodies kept apart. An id with no record is no job. */
  static List<StoredJob> jobs(String topic, Reply reply) {
    List<StoredJob> jobs = new ArrayList<>();
    Iterator<Reply> bodies = reply.get(2).items().iterator();
    for (int i = 0; i < reply.get(0).size(); i++) {
      Reply record = reply.get(1).get(i);
      if (!record.isNil()) {
        jobs.add(
            read(
                new JobKey(topic, reply.get(0).get(i).text()),
                ByteBuffer.wrap(record.bytes()),
                bodies));
      }
    }
    return jobs;
  }

  static boolean hasBodyApart(Reply record) {
    return !record.isNil() && ByteBuffer.wrap(record.bytes()).getInt() > 0;
  }

  /** The job in one record, less any body that it keeps apart. */
  static StoredJob job(JobKey key, Reply record) {
    return read(key, ByteBuffer.wrap(record.bytes()), Collections.emptyIterator());
  }

  private static StoredJob read(JobKey key, ByteBuffer record, Iterator<Reply> bodiesApart) {
    boolean apart = record.getInt() > 0;
    int constant = record.getInt();
    long sortAt = (long) record.getDouble();
    long revision = record.getLong();
    Lane lane =
        Lane.ofCode(record.get())
            .orElseThrow(
                () -> new StoreException(key + " is in a lane that only a later release knows"));
    int attempts = record.getInt();
    Status status =
        new Status(
            lane,
            sortAt,
            record.getLong(),
            record.getLong(),
            attempts,
            revision,
            next(record, record.remaining() - constant));
    long createdAt = record.getLong();
    Bytes envelope = next(record, record.getInt());
    Bytes body =
        apart && bodiesApart.hasNext() ? Bytes.wrap(bodiesApart.next().bytes()) : rest(record);
    return new StoredJob(key, status, createdAt, envelope, body);
  }

  /** Eight bytes of a number, and then the others. */
  static byte[] numbered(long number, Bytes others) {
    return ByteBuffer.allocate(Long.BYTES + others.size())
        .putLong(number)
        .put(others.array())
        .array();
  }

  static Bytes rest(ByteBuffer bytes) {
    return next(bytes, bytes.remaining());
  }

  private static Bytes next(ByteBuffer bytes, int size) {
    byte[] next = new byte[size];
    bytes.get(next);
    return Bytes.wrap(next);
  }
}
