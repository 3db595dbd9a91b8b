package io.delayq.store.sql.internal;

import static java.util.Objects.requireNonNull;

import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Bytes;
import io.delayq.store.NamedValues;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of named values. A dialect may have a quicker way to swap many than one by one. */
public class ValueTable implements NamedValues {
  private static final List<Field<?>> COLUMNS =
      List.of(Session.text("name"), Session.number("revision"), Session.bytes("content"));

  protected final Database database;

  protected ValueTable(Database database) {
    this.database = database;
  }

  @Override
  public Optional<Value> value(String name) {
    return Optional.ofNullable(valuesOf(List.of(name)).get(name));
  }

  @Override
  public Map<String, Value> valuesOf(Collection<String> names) {
    return names.isEmpty()
        ? Map.of()
        : database.run(
            session -> select(session, database.dialect().in("name", List.copyOf(names))));
  }

  @Override
  public Map<String, Value> values(String prefix) {
    SQL condition = prefix.isEmpty() ? Session.sql("1 = 1") : JobReads.startsWith("name", prefix);
    return database.run(session -> select(session, condition));
  }

  @Override
  public boolean swap(String name, @Nullable Value expected, @Nullable Value next) {
    return database.write(session -> swap(session, new Swap(name, expected, next)));
  }

  protected final boolean swap(Session session, Swap swap) {
    Value expected = swap.expected();
    return expected == null
        ? insert(session, swap.name(), requireNonNull(swap.next()))
        : change(
            session,
            Session.sql("{0} AND revision = {1}", is(swap.name()), expected.revision()),
            swap.next());
  }

  private boolean insert(Session session, String name, Value value) {
    return select(session, is(name)).isEmpty()
        && session.execute(
                "INSERT INTO delayq_value (name, revision, content) VALUES ({0}, {1}, {2})"
                    + database.dialect().unlessTaken(),
                name,
                value.revision(),
                value.bytes().array())
            == 1;
  }

  private boolean change(Session session, SQL asExpected, @Nullable Value next) {
    if (next == null) {
      return session.execute("DELETE FROM delayq_value WHERE {0}", asExpected) == 1;
    }
    SQL assignments =
        Session.sql("revision = {0}, content = {1}", next.revision(), next.bytes().array());
    SQL update = database.dialect().update(session.named("delayq_value"), assignments, asExpected);
    return session.execute("{0}", update) == 1;
  }

  private static SQL is(String name) {
    return Session.sql("name = {0}", name);
  }

  private static Map<String, Value> select(Session session, SQL condition) {
    return session
        .query(COLUMNS, "SELECT name, revision, content FROM delayq_value WHERE {0}", condition)
        .fetchMap(
            row -> (String) row.get(0),
            row -> new Value((Long) row.get(1), Bytes.wrap((byte[]) row.get(2))));
  }
}
