package io.delayq.internal.topic;

import io.delayq.internal.group.GroupSettingsRows;
import io.delayq.internal.query.Forecaster;
import io.delayq.internal.query.Steps;
import io.delayq.internal.query.TopicCounter;
import io.delayq.internal.rules.Terms;
import io.delayq.internal.schedule.ScheduleForecast;
import io.delayq.internal.settings.TopicSettingsCache;
import io.delayq.internal.settings.TopicSettingsStore;
import io.delayq.internal.text.Names;
import io.delayq.internal.turn.RuleChanges;
import io.delayq.internal.wakeup.Wakeups;
import io.delayq.internal.write.BulkEditor;
import io.delayq.job.JobQuery;
import io.delayq.store.Outlook;
import io.delayq.store.Store;
import io.delayq.topic.Forecast;
import io.delayq.topic.Topic;
import io.delayq.topic.TopicSettings;
import io.delayq.topic.Topics;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;

/** What operators do to whole topics. */
public record TopicAdmin(
    Store store,
    TopicSettingsStore stored,
    TopicSettingsCache cache,
    Wakeups wakeups,
    BulkEditor bulk,
    RuleChanges groupRules)
    implements Topics {
  /** The same for a caller, whose terms hold for its bulk changes. */
  public TopicAdmin on(Terms terms) {
    return new TopicAdmin(store, stored, cache, wakeups, bulk.on(terms), groupRules);
  }

  @Override
  public List<Topic> list() {
    return list(true);
  }

  @Override
  public List<Topic> listWithoutRetrying() {
    return list(false);
  }

  private List<Topic> list(boolean withRetrying) {
    Map<String, TopicSettings> topics = new TreeMap<>(cache.reload());
    Outlook outlook = store.look();
    outlook
        .earliest()
        .keySet()
        .forEach(lane -> topics.putIfAbsent(lane.topic(), TopicSettings.defaults()));
    topics.keySet().removeIf(Names::isReserved);
    return TopicCounter.count(store, topics, outlook, withRetrying);
  }

  @Override
  public Topic get(String name) {
    return TopicCounter.count(
        store, name, stored.read(Names.requireName("topic", name)), store.now());
  }

  @Override
  public Forecast forecast(Duration step, int steps) {
    return forecastOver(now -> Steps.ofEqualLength(step, steps, now));
  }

  @Override
  public Forecast forecastDays(ZoneId zone, int days) {
    return forecastOver(now -> Steps.ofDays(zone, days, now));
  }

  private Forecast forecastOver(LongFunction<Steps> stepsFromNow) {
    return new Forecaster(store, stepsFromNow).count(steps -> ScheduleForecast.count(store, steps));
  }

  @Override
  public Topic configure(String name, UnaryOperator<TopicSettings> change) {
    TopicSettings before = stored.read(Names.requireName("topic", name));
    stored.configure(name, change);
    cache.reload(name);
    wakeups.beaconMoved();
    if (!cache.of(name).groups().equals(before.groups())) {
      groupRules.applyToTopic(name);
    }
    if (before.window().isPresent() && !cache.of(name).window().equals(before.window())) {
      bulk.applyWindow(name);
    }
    return get(name);
  }

  @Override
  public Topic preview(String name, UnaryOperator<TopicSettings> change) {
    return TopicCounter.count(
        store, name, stored.preview(Names.requireName("topic", name), change), store.now());
  }

  @Override
  public long count(JobQuery query) {
    return bulk.count(query);
  }

  @Override
  public long redrive(JobQuery query, Duration spread) {
    return bulk.redrive(query, spread);
  }

  @Override
  public long purge(JobQuery query) {
    return bulk.purge(query);
  }

  @Override
  public long purgeAll(JobQuery query) {
    return bulk.eraseAll(query);
  }

  @Override
  public long delete(String name) {
    // A node that cannot read the settings refuses to erase them, and must do so before any job.
    stored.preview(Names.requireName("topic", name), settings -> TopicSettings.defaults());
    long erased = bulk.eraseAll(JobQuery.on(name));
    // Last, so that the jobs of a paused topic or group do not start meanwhile.
    GroupSettingsRows.eraseAll(store, name);
    configure(name, settings -> TopicSettings.defaults());
    return erased;
  }
}
