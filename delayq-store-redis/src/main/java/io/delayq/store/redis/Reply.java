package io.delayq.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.delayq.store.Bytes;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a server answered: nil, a number, bytes, or a list of those. */
record Reply(@Nullable Object value) {
  boolean isNil() {
    return value == null;
  }

  boolean isList() {
    return value instanceof List;
  }

  /** Nil is empty. */
  byte[] bytes() {
    return value == null ? Bytes.EMPTY.array() : (byte[]) value;
  }

  String text() {
    return new String(bytes(), UTF_8);
  }

  /** Some servers write a round score with an exponent. Every score fits a double exactly. */
  long score() {
    return value instanceof Long number ? number : (long) Double.parseDouble(text());
  }

  long number() {
    return value instanceof Long number ? number : Long.parseLong(text());
  }

  int size() {
    return list().size();
  }

  /** Past the end of the list is nil, as in Lua. */
  Reply get(int index) {
    return new Reply(index < size() ? list().get(index) : null);
  }

  List<Reply> items() {
    return list().stream().map(Reply::new).toList();
  }

  /** Reads a list in which names and values take turns. */
  void forEachField(BiConsumer<String, Reply> action) {
    for (int i = 0; i < size(); i += 2) {
      action.accept(get(i).text(), get(i + 1));
    }
  }

  private List<?> list() {
    return (List<?>) requireNonNull(value);
  }
}
