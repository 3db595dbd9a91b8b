package io.delayq.store.sql.internal;

import io.delayq.internal.jooq.Field;
import io.delayq.internal.jooq.Record;
import io.delayq.internal.jooq.SQL;
import io.delayq.store.Matches;
import io.delayq.store.Position;
import io.delayq.store.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds ids by how they start. Each statement reads a bounded part of one index. */
final class IdSearches {
  private static final int STRETCH = 10_000;
  private static final List<Field<?>> PLACE =
      List.of(Session.number("sort_at"), Session.text("id"));
  private static final List<Field<?>> KEY = List.of(Session.text("topic"), Session.text("id"));

  private final Database database;
  private final Dialect dialect;

  IdSearches(Database database) {
    this.database = database;
    this.dialect = database.dialect();
  }

  /** Where the key starts with the id, other topics' ids count too: passing them is also work. */
  Optional<List<String>> byKey(String topic, String prefix, int most) {
    SQL inTopic =
        dialect.keyStartsWithTopic() ? Session.sql("topic = {0} AND ", topic) : Session.sql("");
    List<Record> keys =
        database.run(
            session ->
                session
                    .query(
                        KEY,
                        "SELECT topic, id FROM {0} WHERE {1}{2} ORDER BY id {3}",
                        dialect.jobsByKey(session),
                        inTopic,
                        JobReads.startsWith("id", prefix),
                        dialect.limit(most + 1))
                    .fetch());
    return keys.size() > most
        ? Optional.empty()
        : Optional.of(
            keys.stream()
                .filter(key -> topic.equals(key.get(0)))
                .map(key -> (String) key.get(1))
                .toList());
  }

  /**
   * A limit bounds the matches and not the rows passed over, so the stretch's end is found first.
   */
  Matches inLane(Range range, String prefix, int enough) {
    return database.run(
        session -> {
          Optional<Position> end =
              places(session, range, Session.sql(""), dialect.rowAfter(STRETCH)).stream()
                  .findFirst();
          SQL matching = Session.sql(" AND {0}", JobReads.startsWith("id", prefix));
          List<Position> found =
              new ArrayList<>(
                  places(
                      session,
                      end.map(range::shortOf).orElse(range),
                      matching,
                      dialect.limit(enough)));
          if (found.size() == enough) {
            return new Matches(found, Optional.of(found.get(enough - 1)));
          }
          end.filter(last -> last.id().startsWith(prefix)).ifPresent(found::add);
          return new Matches(found, end);
        });
  }

  private List<Position> places(Session session, Range range, SQL filter, SQL limit) {
    return session
        .query(
            PLACE,
            "SELECT sort_at, id FROM {0} WHERE {1}{2} ORDER BY {3} {4}",
            dialect.jobsByLane(session),
            JobReads.inRange(dialect, range),
            filter,
            JobReads.orderOf(range),
            limit)
        .fetch(row -> new Position((Long) row.get(0), (String) row.get(1)));
  }
}
