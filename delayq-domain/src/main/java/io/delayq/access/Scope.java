package io.delayq.access;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The part of a store that a caller may see and change. Immutable. Each list has 1 to 100 names,
 * any of which may end in {@code *} to stand for all that start so.
 */
public final class Scope {
  private static final int MOST_NAMES = 100;
  private static final String ANY = "*";
  private static final Scope EVERYTHING = new Scope(null, null, null, true);

  private final @Nullable List<String> topics;
  private final @Nullable List<String> groups;
  private final @Nullable List<String> keys;
  private final boolean bodies;

  private Scope(
      @Nullable List<String> topics,
      @Nullable List<String> groups,
      @Nullable List<String> keys,
      boolean bodies) {
    this.topics = topics;
    this.groups = groups;
    this.keys = keys;
    this.bodies = bodies;
  }

  /** The scope that leaves nothing out. */
  public static Scope everything() {
    return EVERYTHING;
  }

  /** Only these topics. */
  public Scope topics(List<String> names) {
    return new Scope(checked("topics", names, Names::requireName), groups, keys, bodies);
  }

  /** The topics, unless it has all. */
  public Optional<List<String>> topics() {
    return Optional.ofNullable(topics);
  }

  /** Only the jobs of these groups, and none that has no group. */
  public Scope groups(List<String> names) {
    return new Scope(topics, checked("groups", names, Ids::requirePrefix), keys, bodies);
  }

  /** The groups, unless it has all jobs. */
  public Optional<List<String>> groups() {
    return Optional.ofNullable(groups);
  }

  /**
   * Only these signing keys, of which there may be none. That is the default beside topics or
   * groups.
   */
  public Scope keys(List<String> names) {
    return new Scope(
        topics,
        groups,
        names.isEmpty() ? List.of() : checked("keys", names, Names::requireKeyName),
        bodies);
  }

  /** The signing keys, if it names them. */
  public Optional<List<String>> keys() {
    return Optional.ofNullable(keys);
  }

  /** If false, answers have no bodies, headers, kept replies, results, or queries of URLs. */
  public Scope bodies(boolean shown) {
    return new Scope(topics, groups, keys, shown);
  }

  /** Whether answers have all that jobs carry. */
  public boolean showsBodies() {
    return bodies;
  }

  /** Whether it leaves nothing out. */
  public boolean isEverything() {
    return topics == null && groups == null && keys == null && bodies;
  }

  /** Whether it has this topic, or a part of it. */
  public boolean hasTopic(String topic) {
    return topics == null || matches(topics, topic);
  }

  /** Whether it has the jobs of this group, or for null those that have none. */
  public boolean hasGroup(@Nullable String group) {
    return groups == null || (group != null && matches(groups, group));
  }

  /** Whether its jobs may be signed with this key. */
  public boolean hasKey(String key) {
    return keys == null ? topics == null && groups == null : matches(keys, key);
  }

  private static boolean matches(List<String> patterns, String name) {
    return patterns.stream()
        .anyMatch(
            pattern ->
                pattern.endsWith(ANY) ? name.startsWith(stemOf(pattern)) : name.equals(pattern));
  }

  private static String stemOf(String pattern) {
    return pattern.endsWith(ANY) ? pattern.substring(0, pattern.length() - 1) : pattern;
  }

  private static List<String> checked(
      String field, List<String> patterns, BiConsumer<String, String> rule) {
    if (patterns.isEmpty()) {
      throw new InvalidInputException(field, "is empty; name some, or leave it out for all");
    }
    if (patterns.size() > MOST_NAMES) {
      throw InvalidInputException.tooLarge(field, patterns.size(), MOST_NAMES, "entries");
    }
    for (String pattern : patterns) {
      if (stemOf(pattern).contains(ANY)) {
        throw new InvalidInputException(
            field, Texts.quote(pattern) + " may have a * only at its end");
      }
      if (!pattern.equals(ANY)) {
        rule.accept(field, stemOf(pattern));
      }
    }
    return List.copyOf(patterns);
  }

  private List<Object> parts() {
    return List.of(topics(), groups(), keys(), bodies);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Scope that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "Scope" + parts();
  }
}
