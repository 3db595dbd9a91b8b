package io.delayq.store.mysql;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.jooq.SQL;
import io.delayq.internal.jooq.exception.DataAccessException;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.Dialect;
import io.delayq.store.sql.internal.Session;
import io.delayq.store.sql.internal.ValueTable;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Swaps many values without a transaction, whose locks a frozen node would keep. A statement tells
 * only how many rows it changed, so each changes all of its values or none. After none, the stale
 * swaps are dropped and the others are sent again.
 */
final class MySqlValues extends ValueTable {
  /** The count runs first, and locks the rows in the order of their names. */
  private static final String IF_ALL_AS_EXPECTED =
      """
      (SELECT count(*) AS unchanged FROM delayq_value FORCE INDEX (PRIMARY)
       WHERE name IN ({0}) AND revision = {1} FOR UPDATE) tally
      STRAIGHT_JOIN delayq_value FORCE INDEX (PRIMARY) ON unchanged = {2} AND name IN ({0})""";

  MySqlValues(Database database) {
    super(database);
  }

  @Override
  public Set<String> swapAll(List<Swap> swaps) {
    if (swaps.size() == 1) {
      return super.swapAll(swaps);
    }
    Set<String> applied = new HashSet<>();
    applied.addAll(apply(swaps, swap -> swap.expected() == null, this::insert));
    applied.addAll(
        apply(swaps, swap -> swap.expected() != null && swap.next() != null, MySqlValues::update));
    applied.addAll(apply(swaps, swap -> swap.next() == null, MySqlValues::delete));
    return applied;
  }

  private List<String> apply(
      List<Swap> swaps, Predicate<Swap> kind, BiFunction<Session, List<Swap>, Integer> statement) {
    List<Swap> left = swaps.stream().filter(kind).sorted(Comparator.comparing(Swap::name)).toList();
    while (!left.isEmpty()) {
      List<Swap> sent = left;
      if (database.write(session -> statement.apply(session, sent)) > 0) {
        return names(sent);
      }
      Map<String, Value> present = valuesOf(names(sent));
      left =
          sent.stream()
              .filter(
                  swap ->
                      Objects.equals(revision(present.get(swap.name())), revision(swap.expected())))
              .toList();
      if (left.size() == sent.size()) {
        // A value has come and gone in between, which could happen for ever.
        return List.copyOf(super.swapAll(left));
      }
    }
    return List.of();
  }

  private int insert(Session session, List<Swap> swaps) {
    List<SQL> rows =
        swaps.stream()
            .map(
                swap ->
                    Session.sql(
                        "({0}, {1}, {2})",
                        swap.name(), next(swap).revision(), next(swap).bytes().array()))
            .toList();
    try {
      return session.execute("INSERT INTO delayq_value (name, revision, content) VALUES {0}", rows);
    } catch (DataAccessException e) {
      if (database.dialect().faultOf(Database.sqlError(e)) != Dialect.Fault.DUPLICATE) {
        throw e;
      }
      return 0;
    }
  }

  private static int update(Session session, List<Swap> swaps) {
    return session.execute(
        "UPDATE {0} SET revision = {1}, content = {2}",
        ifAllAsExpected(session, swaps),
        byName(swaps, swap -> next(swap).revision()),
        byName(swaps, swap -> next(swap).bytes().array()));
  }

  private static int delete(Session session, List<Swap> swaps) {
    return session.execute("DELETE delayq_value FROM {0}", ifAllAsExpected(session, swaps));
  }

  private static SQL ifAllAsExpected(Session session, List<Swap> swaps) {
    SQL expected = byName(swaps, swap -> requireNonNull(swap.expected()).revision());
    return session.named(IF_ALL_AS_EXPECTED, names(swaps), expected, swaps.size());
  }

  private static SQL byName(List<Swap> swaps, Function<Swap, Object> value) {
    List<SQL> cases =
        swaps.stream()
            .map(swap -> Session.sql("{0} THEN {1}", swap.name(), value.apply(swap)))
            .toList();
    return Session.sql("CASE name WHEN {0} END", Session.joined("WHEN", cases));
  }

  private static List<String> names(List<Swap> swaps) {
    return swaps.stream().map(Swap::name).toList();
  }

  private static Value next(Swap swap) {
    return requireNonNull(swap.next());
  }

  private static @Nullable Long revision(@Nullable Value value) {
    return value == null ? null : value.revision();
  }
}
