package io.delayq.internal.crypto;

import io.delayq.store.JobKey;
import io.delayq.store.Replacement;
import io.delayq.store.Rows;
import io.delayq.store.StoredJob;
import io.delayq.store.Update;
import io.delayq.store.Version;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Rows that are sealed as they are written, and opened as they are read. */
class EncryptedRows implements Rows {
  final Sealing sealing;
  private final Rows rows;

  EncryptedRows(Rows rows, Sealing sealing) {
    this.rows = rows;
    this.sealing = sealing;
  }

  @Override
  public long now() {
    return rows.now();
  }

  @Override
  public long tick() {
    return rows.tick();
  }

  @Override
  public Map<JobKey, StoredJob> find(Collection<JobKey> keys) {
    return opened(rows.find(keys));
  }

  @Override
  public Map<JobKey, StoredJob> findWithoutBodies(Collection<JobKey> keys) {
    return opened(rows.findWithoutBodies(keys));
  }

  @Override
  public Set<JobKey> insert(List<StoredJob> jobs) {
    return rows.insert(jobs.stream().map(sealing::seal).toList());
  }

  @Override
  public Set<JobKey> insert(List<StoredJob> jobs, boolean likelyFree) {
    return rows.insert(jobs.stream().map(sealing::seal).toList(), likelyFree);
  }

  @Override
  public Set<JobKey> update(List<Update> updates) {
    return rows.update(sealed(updates));
  }

  @Override
  public boolean replace(Version expected, StoredJob job) {
    return rows.replace(expected, sealing.seal(job));
  }

  @Override
  public Set<JobKey> replaceAll(List<Replacement> replacements) {
    return rows.replaceAll(
        replacements.stream()
            .map(each -> new Replacement(each.expected(), sealing.seal(each.job())))
            .toList());
  }

  @Override
  public void confirm(JobKey key) {
    rows.confirm(key);
  }

  @Override
  public void confirmAll(Collection<JobKey> keys) {
    rows.confirmAll(keys);
  }

  @Override
  public Set<JobKey> delete(List<Version> expected) {
    return rows.delete(expected);
  }

  final List<Update> sealed(List<Update> updates) {
    return updates.stream().map(sealing::seal).toList();
  }

  private Map<JobKey, StoredJob> opened(Map<JobKey, StoredJob> found) {
    Map<JobKey, StoredJob> opened = new LinkedHashMap<>();
    found.forEach((key, job) -> opened.put(key, sealing.open(job)));
    return opened;
  }
}
