package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.util.RawValue;
import io.delayq.cli.internal.settings.ValueType;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.TextFiles;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Durations;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Instants;
import io.delayq.internal.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the values of flags. No refusal shows one, since a header may hold a credential. */
final class Arguments {
  private static final char UNDECODED = 0xFFFD;

  private Arguments() {}

  /** Java decodes arguments by the locale, and marks the bytes that it cannot. */
  static String requireDecoded(String flag, String text) {
    if (text.indexOf(UNDECODED) >= 0) {
      throw new InvalidInputException(
          flag,
          "has bytes that are not text in this locale; set LC_ALL=C.UTF-8, or use --body-file or --file");
    }
    return text;
  }

  static String id(String text) {
    return Ids.require("id", requireDecoded("id", text));
  }

  static String group(String text) {
    return Ids.require("group", requireDecoded("group", text));
  }

  /** The text as it was typed, by which the server judges whether to warn, if it can be read. */
  static @Nullable String checked(
      String flag, @Nullable String text, BiConsumer<String, String> parser) {
    if (text != null) {
      parser.accept(flag, text);
    }
    return text;
  }

  static @Nullable String duration(String flag, @Nullable String text) {
    return checked(flag, text, Durations::parse);
  }

  static @Nullable Integer count(String flag, @Nullable String text) {
    return text == null ? null : ValueType.POSITIVE.parse(flag, text);
  }

  /** A time as it was typed, or else with the offset that it lacks. */
  static String instant(String origin, String text, @Nullable ZoneId zone) {
    AtomicBoolean lacksOffset = new AtomicBoolean();
    Instant read =
        Instants.parse(
            origin,
            text,
            () -> {
              if (zone == null) {
                throw new InvalidInputException(
                    origin,
                    Texts.quote(text)
                        + " has no offset; write it like 2027-01-31T09:00:00Z, or give a --zone such as Europe/Berlin");
              }
              lacksOffset.set(true);
              return zone;
            });
    return lacksOffset.get() ? Instants.format(read) : text;
  }

  static <E extends Enum<E>> @Nullable String word(
      String flag, @Nullable String text, Class<E> type) {
    return text == null ? null : ValueType.choice(type).parse(flag, text).name();
  }

  static void requireAtMostOne(String flags, @Nullable Object... values) {
    if (Stream.of(values).filter(Objects::nonNull).count() > 1) {
      throw new InvalidInputException(flags, "cannot be combined; give one of them");
    }
  }

  /** A follower as it was typed, so that a JSON body keeps its digits and spacing. */
  static RawValue follower(String flag, String text) {
    if (!Json.isObject(requireDecoded(flag, text))) {
      throw new InvalidInputException(
          flag, "must be one job as a JSON object, such as '{\"topic\": \"mail\"}'");
    }
    return new RawValue(text);
  }

  static Map<String, String> pairs(String flag, List<String> texts, char separator) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String text : texts) {
      int at = requireDecoded(flag, text).indexOf(separator);
      if (at < 1) {
        throw new InvalidInputException(flag, "must be written 'NAME" + separator + "VALUE'");
      }
      String name = text.substring(0, at).strip();
      if (pairs.put(name, text.substring(at + 1).strip()) != null) {
        throw new InvalidInputException(
            flag, "names " + Texts.quote(name) + " twice; give it once");
      }
    }
    return pairs;
  }

  /** The bytes of a file, or for {@code -} of standard input. */
  static byte[] bytesOf(String flag, Path file, int limit) {
    String name = flag + " " + Texts.quote(file.toString());
    try (InputStream in = file.toString().equals("-") ? System.in : Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw new CommandFailure(name + " is over the limit of " + limit + " bytes");
      }
      return bytes;
    } catch (IOException e) {
      throw new CommandFailure(name + " " + TextFiles.cannotBeRead(e));
    }
  }
}
