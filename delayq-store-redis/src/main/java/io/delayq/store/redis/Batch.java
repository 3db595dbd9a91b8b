package io.delayq.store.redis;

import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import redis.clients.jedis.Protocol.Command;

/** Cuts work on many jobs into calls: each for one bucket, topic and pair of lanes, and small. */
final class Batch {
  /** Redis does nothing else while a script runs. */
  static final int MAX_JOBS = 500;

  private static final long MAX_BYTES = 1 << 20;

  private final Keys keys;
  private final Function<Group, Call> opener;
  private final Map<Group, Part> filling = new HashMap<>();
  private final List<Part> parts = new ArrayList<>();

  private int jobs;

  private record Group(Keys.Bucket bucket, String topic, List<Lane> lanes) {}

  /** One call, and the jobs that it is about. */
  record Part(String topic, Call call, List<JobKey> jobs) {}

  Batch(Keys keys, Script script) {
    this(keys, group -> group.bucket.call(script, group.topic, group.lanes));
  }

  private Batch(Keys keys, Function<Group, Call> opener) {
    this.keys = keys;
    this.opener = opener;
  }

  /** Reads records by their ids. A plain command costs the server far less than a script. */
  static Batch ofRecords(Keys keys) {
    return new Batch(keys, group -> Call.on(group.bucket.jobs(group.topic), Command.HMGET));
  }

  /** Adds the job's id to a call, and returns that for the job's other arguments. */
  Call callFor(JobKey job, Lane... lanes) {
    Group group = new Group(keys.bucketOf(job.id()), job.topic(), List.of(lanes));
    Part part = filling.get(group);
    if (part == null || part.jobs.size() == MAX_JOBS || part.call.bytes() >= MAX_BYTES) {
      part = new Part(group.topic, opener.apply(group).thenIds(), new ArrayList<>());
      filling.put(group, part);
      parts.add(part);
    }
    part.jobs.add(job);
    part.call.withId(job.id());
    jobs++;
    return part.call;
  }

  /** Runs the calls, which then have their replies. */
  List<Part> run(Pipeline pipeline, int replicas) {
    pipeline.run(parts.stream().map(Part::call).toList(), replicas);
    return parts;
  }

  /** Runs scripts that write, and returns the jobs that they did not pass over. */
  Set<JobKey> write(Pipeline pipeline, int replicas) {
    Set<JobKey> written = new HashSet<>(2 * jobs);
    for (Part part : run(pipeline, replicas)) {
      BitSet passedOver = new BitSet();
      part.call.reply().items().forEach(number -> passedOver.set((int) number.number() - 1));
      for (int n = passedOver.nextClearBit(0);
          n < part.jobs.size();
          n = passedOver.nextClearBit(n + 1)) {
        written.add(part.jobs.get(n));
      }
    }
    return written;
  }
}
