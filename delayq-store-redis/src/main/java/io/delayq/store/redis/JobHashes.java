package io.delayq.store.redis;

import io.delayq.internal.loop.Fullness;
import io.delayq.store.JobKey;
import io.delayq.store.Lane;
import io.delayq.store.Replacement;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads and writes jobs by key.
 *
 * @param replicas how many must confirm a new job
 */
record JobHashes(Pipeline pipeline, Keys keys, int replicas) {
  Map<JobKey, StoredJob> find(Collection<JobKey> wanted, boolean withBodies) {
    Batch records = Batch.ofRecords(keys);
    wanted.forEach(key -> records.callFor(key));
    Batch large = new Batch(keys, Script.FIND);
    Map<JobKey, StoredJob> found = new HashMap<>(2 * wanted.size());
    for (Batch.Part part : records.run(pipeline, 0)) {
      for (int n = 0; n < part.jobs().size(); n++) {
        JobKey key = part.jobs().get(n);
        Reply record = part.call().reply().get(n);
        if (withBodies && Records.hasBodyApart(record)) {
          large.callFor(key);
        } else if (!record.isNil()) {
          StoredJob job = Records.job(key, record);
          found.put(key, withBodies ? job : job.withoutBody());
        }
      }
    }
    for (Batch.Part part : large.run(pipeline, 0)) {
      Records.jobs(part.topic(), part.call().reply()).forEach(job -> found.put(job.key(), job));
    }
    return found;
  }

  Set<JobKey> insert(List<StoredJob> jobs) {
    Batch batch =
        new Batch(keys, Fullness.mayBeRefused(jobs) ? Script.INSERT : Script.INSERT_ANYWAY);
    for (StoredJob job : jobs) {
      Lane lane = job.status().lane();
      Records.write(batch.callFor(job.key(), lane, lane), job);
    }
    return batch.write(pipeline, replicas);
  }

  Set<JobKey> replace(List<Replacement> replacements) {
    Batch batch = new Batch(keys, Script.REPLACE);
    for (Replacement each : replacements) {
      Call call =
          batch.callFor(each.job().key(), each.expected().lane(), each.job().status().lane());
      Records.write(call.with(Records.version(each.expected())), each.job());
    }
    return batch.write(pipeline, replicas);
  }

  void confirm(Collection<JobKey> written) {
    if (replicas > 0) {
      Map<Keys.Bucket, Call> calls = new HashMap<>();
      for (JobKey key : written) {
        calls.computeIfAbsent(
            keys.bucketOf(key.id()), bucket -> bucket.call(Script.CONFIRM, key.topic(), List.of()));
      }
      pipeline.run(calls.values(), replicas);
    }
  }

  Set<JobKey> update(List<Update> updates) {
    Batch batch = new Batch(keys, Script.UPDATE);
    for (Update update : updates) {
      batch
          .callFor(update.key(), update.expected().lane(), update.next().lane())
          .with(Records.version(update.expected()))
          .with(update.next().sortAt())
          .with(Records.status(update.next()));
    }
    return batch.write(pipeline, 0);
  }

  Set<JobKey> delete(List<Version> expected) {
    Batch batch = new Batch(keys, Script.DELETE);
    for (Version each : expected) {
      batch.callFor(each.key(), each.lane()).with(Records.version(each));
    }
    return batch.write(pipeline, 0);
  }
}
