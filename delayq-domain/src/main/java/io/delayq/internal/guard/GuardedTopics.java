package io.delayq.internal.guard;

import io.delayq.access.AuditEntry;
import io.delayq.internal.audit.AuditLog;
import io.delayq.internal.query.GroupShare;
import io.delayq.internal.template.Templates;
import io.delayq.internal.topic.TopicAdmin;
import io.delayq.job.JobQuery;
import io.delayq.topic.Forecast;
import io.delayq.topic.Topic;
import io.delayq.topic.TopicSettings;
import io.delayq.topic.Topics;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One caller's view of topics. */
public record GuardedTopics(Guard guard, TopicAdmin admin) implements Topics {
  private static final Map<String, Function<TopicSettings, Object>> SETTINGS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("paused", TopicSettings::isPaused),
              Map.entry("concurrency", TopicSettings::concurrency),
              Map.entry("rate", TopicSettings::rate),
              Map.entry("retention", TopicSettings::retention),
              Map.entry("deadRetention", TopicSettings::deadRetention),
              Map.entry("retry", TopicSettings::retry),
              Map.entry("timeout", TopicSettings::timeout),
              Map.entry("breaker", TopicSettings::breaker),
              Map.entry("groups", TopicSettings::groups),
              Map.entry("window", TopicSettings::window),
              Map.entry("eraseBody", TopicSettings::erasesBody),
              Map.entry("onDead", settings -> settings.onDead().map(Templates::partsOf))));

  @Override
  public List<Topic> list() {
    return shown(admin.list());
  }

  @Override
  public List<Topic> listWithoutRetrying() {
    return shown(admin.listWithoutRetrying());
  }

  @Override
  public Topic get(String name) {
    return shown(List.of(admin.get(guard.topic(name)))).get(0);
  }

  @Override
  public Forecast forecast(Duration step, int steps) {
    return guard.shown().forecast(admin.forecast(step, steps));
  }

  @Override
  public Forecast forecastDays(ZoneId zone, int days) {
    return guard.shown().forecast(admin.forecastDays(zone, days));
  }

  @Override
  public Topic configure(String name, UnaryOperator<TopicSettings> change) {
    Set<String> changed = new TreeSet<>();
    Supplier<Optional<AuditLog.Deed>> deed =
        () ->
            Optional.of(String.join(", ", changed))
                .filter(names -> !names.isEmpty())
                .map(names -> guard.deed(AuditEntry.Action.CONFIGURE_TOPIC, name, null, names));
    Topic topic =
        guard
            .audit()
            .recordingAfter(
                () -> admin.configure(guard.wholeTopic(name), checked(change, changed)), deed);
    return shown(List.of(topic)).get(0);
  }

  @Override
  public Topic preview(String name, UnaryOperator<TopicSettings> change) {
    return shown(List.of(admin.preview(guard.wholeTopic(name), checked(change, new TreeSet<>()))))
        .get(0);
  }

  /** The change, held to the caller's scope. It notes the names of the settings that it changes. */
  private UnaryOperator<TopicSettings> checked(
      UnaryOperator<TopicSettings> change, Set<String> changed) {
    return old -> {
      TopicSettings next = change.apply(old);
      List<String> differing = differences(old, next);
      if (differing.contains("onDead")) {
        next.onDead().ifPresent(guard::job);
        guard.followers(old.onDead().stream(), next.onDead().stream());
      }
      changed.addAll(differing);
      return next;
    };
  }

  private static List<String> differences(TopicSettings old, TopicSettings next) {
    return SETTINGS.entrySet().stream()
        .filter(setting -> !setting.getValue().apply(old).equals(setting.getValue().apply(next)))
        .map(Map.Entry::getKey)
        .toList();
  }

  @Override
  public long count(JobQuery query) {
    guard.topic(query.topic());
    return admin.on(guard.terms()).count(query);
  }

  @Override
  public long redrive(JobQuery query, Duration spread) {
    return bulk(AuditEntry.Action.REDRIVE, query, topics -> topics.redrive(query, spread));
  }

  @Override
  public long purge(JobQuery query) {
    return bulk(AuditEntry.Action.PURGE, query, topics -> topics.purge(query));
  }

  @Override
  public long purgeAll(JobQuery query) {
    return bulk(AuditEntry.Action.PURGE, query, topics -> topics.purgeAll(query));
  }

  @Override
  public long delete(String name) {
    return bulk(
        AuditEntry.Action.DELETE_TOPIC,
        JobQuery.on(guard.wholeTopic(name)),
        topics -> topics.delete(name));
  }

  private long bulk(AuditEntry.Action action, JobQuery query, ToLongFunction<Topics> change) {
    String filters =
        Stream.of(
                query.state().map(state -> "state=" + state.name().toLowerCase(Locale.ROOT)),
                query.group().map(group -> "group=" + group),
                query.host().map(host -> "host=" + host),
                Optional.of("idPrefix=" + query.idPrefix())
                    .filter(any -> !query.idPrefix().isEmpty()),
                Optional.of("retrying=true").filter(any -> query.isRetrying()))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(", "));
    AuditLog.Deed deed =
        guard.deed(
            action,
            guard.topic(query.topic()),
            query.group().orElse(null),
            filters.isEmpty() ? null : filters);
    return guard.audit().recording(deed, () -> change.applyAsLong(admin.on(guard.terms())));
  }

  private List<Topic> shown(List<Topic> topics) {
    List<Topic> shown = guard.shown().topics(topics);
    return guard.scope().groups().isPresent()
        ? GroupShare.of(shown, admin.store(), guard.terms())
        : shown;
  }
}
