package io.delayq.api.internal.json;

import io.delayq.input.InvalidInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a JSON object may have, and how each is read into a draft. Any other is refused,
 * and null is the same as absent unless a field says otherwise. Immutable.
 */
public final class Fields<D> {
  private final Map<String, BiConsumer<D, JsonInput>> readers;
  private final Set<String> ignored;

  public Fields() {
    this(Map.of(), Set.of());
  }

  private Fields(Map<String, BiConsumer<D, JsonInput>> readers, Set<String> ignored) {
    this.readers = readers;
    this.ignored = ignored;
  }

  /** Reads an object that must be empty. */
  public static Object readNone(JsonInput json) {
    return new Fields<>().read(json, new Object(), nothing -> nothing);
  }

  /** Reads an object whose one field, which is required, is a list. */
  public static <T> List<T> readList(JsonInput json, String name, Function<JsonInput, T> item) {
    return new Fields<List<List<T>>>()
        .with(name, (found, list) -> found.add(list.list(item)))
        .read(json, new ArrayList<>(), found -> found.stream().findFirst())
        .orElseThrow(() -> new InvalidInputException(name, "is required, as a list"));
  }

  public static <T> T required(String name, @Nullable T value) {
    if (value == null) {
      throw new InvalidInputException(name, "is required");
    }
    return value;
  }

  public Fields<D> with(String name, BiConsumer<D, JsonInput> reader) {
    return withNullable(
        name,
        (draft, json) -> {
          if (!json.isNull()) {
            reader.accept(draft, json);
          }
        });
  }

  /** A field whose reader is also given null. */
  Fields<D> withNullable(String name, BiConsumer<D, JsonInput> reader) {
    Map<String, BiConsumer<D, JsonInput>> more = new LinkedHashMap<>(readers);
    more.put(name, reader);
    return new Fields<>(more, ignored);
  }

  /** Also the fields of another object, read into a part of the draft. */
  public <P> Fields<D> including(Fields<P> others, Function<D, P> part) {
    Map<String, BiConsumer<D, JsonInput>> more = new LinkedHashMap<>(readers);
    others.readers.forEach(
        (name, reader) -> more.put(name, (draft, json) -> reader.accept(part.apply(draft), json)));
    return new Fields<>(more, ignored);
  }

  /** Passes over the fields that only replies have. */
  Fields<D> ignoring(String... names) {
    return new Fields<>(readers, Set.of(names));
  }

  Fields<D> only(String... names) {
    Map<String, BiConsumer<D, JsonInput>> fewer = new LinkedHashMap<>(readers);
    fewer.keySet().retainAll(List.of(names));
    return new Fields<>(fewer, ignored);
  }

  public <T> T read(JsonInput json, D draft, Function<D, T> finish) {
    return json.object(name -> readField(json, name, draft), () -> finish.apply(draft));
  }

  private void readField(JsonInput json, String name, D draft) {
    BiConsumer<D, JsonInput> reader = readers.get(name);
    if (reader != null) {
      reader.accept(draft, json);
    } else if (ignored.contains(name)) {
      json.skip();
    } else {
      throw Words.unknown(name, "field", readers.keySet());
    }
  }
}
