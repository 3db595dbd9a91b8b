package io.delayq.store.postgres;

import io.delayq.internal.jooq.Field;
import io.delayq.store.Bytes;
import io.delayq.store.sql.internal.Database;
import io.delayq.store.sql.internal.Session;
import io.delayq.store.sql.internal.ValueTable;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Swaps any number of values in one statement. Rival batches cannot deadlock: each inserts first
 * and locks afterwards, both in the order of the names, and no lock waits for an insert.
 */
final class PostgresValues extends ValueTable {
  private static final List<Field<?>> NAME = List.of(Session.text("name"));

  // The parts of the last query run in their order, and each runs the writes that it reads.
  private static final String SWAP =
      """
      WITH swap (its_name, existed, expected, stays, new_revision, new_content) AS ({0}),
      added AS (
        INSERT INTO delayq_value (name, revision, content)
        SELECT its_name, new_revision, new_content FROM swap WHERE existed = 0
        ON CONFLICT DO NOTHING RETURNING name),
      locked AS MATERIALIZED (
        SELECT swap.* FROM swap, LATERAL (
          SELECT FROM delayq_value WHERE existed = 1 AND name = its_name AND revision = expected
          FOR UPDATE) as_expected),
      changed AS (
        UPDATE delayq_value SET revision = new_revision, content = new_content FROM locked
        WHERE name = its_name AND stays = 1 RETURNING name),
      erased AS (
        DELETE FROM delayq_value USING locked WHERE name = its_name AND stays = 0 RETURNING name)
      SELECT name FROM added UNION ALL SELECT name FROM changed UNION ALL SELECT name FROM erased""";

  PostgresValues(Database database) {
    super(database);
  }

  @Override
  public boolean swap(String name, @Nullable Value expected, @Nullable Value next) {
    return !swapAll(List.of(new Swap(name, expected, next))).isEmpty();
  }

  @Override
  public Set<String> swapAll(List<Swap> swaps) {
    Columns given =
        new Columns(
            swaps.stream()
                .sorted(Comparator.comparing(Swap::name))
                .map(PostgresValues::row)
                .toList());
    return database.write(
        session -> session.query(NAME, SWAP, given.sql()).fetchSet(0, String.class));
  }

  private static List<Object> row(Swap swap) {
    Value expected = swap.expected();
    Value next = swap.next();
    return List.of(
        swap.name(),
        expected == null ? 0 : 1,
        expected == null ? 0 : expected.revision(),
        next == null ? 0 : 1,
        next == null ? 0 : next.revision(),
        (next == null ? Bytes.EMPTY : next.bytes()).array());
  }
}
