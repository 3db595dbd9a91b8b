package io.delayq.internal.crypto;

import io.delayq.store.Bytes;
import io.delayq.store.Claim;
import io.delayq.store.Claimed;
import io.delayq.store.Count;
import io.delayq.store.JobKey;
import io.delayq.store.Matches;
import io.delayq.store.NamedValues.Swap;
import io.delayq.store.NamedValues.Value;
import io.delayq.store.Outlook;
import io.delayq.store.Position;
import io.delayq.store.Range;
import io.delayq.store.Scan;
import io.delayq.store.Signals;
import io.delayq.store.Span;
import io.delayq.store.Store;
import io.delayq.store.StoredJob;
import io.delayq.store.TopicLane;
import io.delayq.store.Transactional;
import io.delayq.store.Update;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Any store, which never sees what {@link Sealing} covers in the clear. */
public final class EncryptedStore extends EncryptedRows implements Store {
  final Store store;

  public EncryptedStore(Store store, Sealer sealer) {
    super(store, new Sealing(sealer));
    this.store = store;
  }

  @Override
  public Outlook look() {
    return store.look();
  }

  @Override
  public Claimed claim(Claim claim) {
    return opened(store.claim(claim));
  }

  @Override
  public Claimed claim(Claim claim, Bytes stamp) {
    return opened(store.claim(claim, stamp));
  }

  @Override
  public List<Claimed> claimAll(List<Claim> claims, Function<Claim, Bytes> stamps) {
    return store.claimAll(claims, stamps).stream().map(this::opened).toList();
  }

  @Override
  public Renewals openRenewals() {
    Renewals renewals = store.openRenewals();
    return new Renewals() {
      @Override
      public Set<JobKey> renew(List<Update> updates) {
        return renewals.renew(sealed(updates));
      }

      @Override
      public void withPriority(Runnable round) {
        renewals.withPriority(round);
      }

      @Override
      public void close() {
        renewals.close();
      }
    };
  }

  @Override
  public Position firstPlace() {
    return store.firstPlace();
  }

  @Override
  public List<StoredJob> scan(Range range, int limit) {
    return opened(store.scan(range, limit));
  }

  @Override
  public List<List<StoredJob>> scanAll(List<Scan> scans) {
    return store.scanAll(scans).stream().map(this::opened).toList();
  }

  @Override
  public int count(TopicLane lane, long from, long to, int cap) {
    return store.count(lane, from, to, cap);
  }

  @Override
  public List<Count> countAll(List<Span> spans) {
    return store.countAll(spans);
  }

  @Override
  public Matches search(Range range, String idPrefix, int enough) {
    return store.search(range, idPrefix, enough);
  }

  @Override
  public Optional<List<String>> idsStartingWith(String topic, String prefix, int most) {
    return store.idsStartingWith(topic, prefix, most);
  }

  @Override
  public Optional<Value> value(String name) {
    return store.value(name).map(value -> sealing.open(name, value));
  }

  @Override
  public Map<String, Value> values(String prefix) {
    return openedValues(store.values(prefix));
  }

  @Override
  public Map<String, Value> valuesOf(Collection<String> names) {
    return openedValues(store.valuesOf(names));
  }

  @Override
  public boolean swap(String name, @Nullable Value expected, @Nullable Value next) {
    return store.swap(name, withoutBytes(expected), sealing.seal(name, next));
  }

  @Override
  public Set<String> swapAll(List<Swap> swaps) {
    return store.swapAll(
        swaps.stream()
            .map(
                each ->
                    new Swap(
                        each.name(),
                        withoutBytes(each.expected()),
                        sealing.seal(each.name(), each.next())))
            .toList());
  }

  @Override
  public Signals signals() {
    return store.signals();
  }

  @Override
  public Optional<Transactional> transactions() {
    return store
        .transactions()
        .map(joined -> connection -> new EncryptedRows(joined.within(connection), sealing));
  }

  @Override
  public String description() {
    return store.description();
  }

  @Override
  public List<String> risks() {
    return store.risks();
  }

  @Override
  public void close() {
    store.close();
  }

  /** Only its revision counts. */
  private static @Nullable Value withoutBytes(@Nullable Value expected) {
    return expected == null ? null : new Value(expected.revision(), Sealing.DAMAGED);
  }

  private Claimed opened(Claimed claimed) {
    return new Claimed(claimed.now(), opened(claimed.jobs()), claimed.next());
  }

  private List<StoredJob> opened(List<StoredJob> jobs) {
    return jobs.stream().map(sealing::open).toList();
  }

  private Map<String, Value> openedValues(Map<String, Value> values) {
    Map<String, Value> opened = new LinkedHashMap<>();
    values.forEach((name, value) -> opened.put(name, sealing.open(name, value)));
    return opened;
  }
}
