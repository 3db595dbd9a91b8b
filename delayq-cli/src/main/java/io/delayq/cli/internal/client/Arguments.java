package io.delayq.cli.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.RawValue;
import io.delayq.cli.internal.shell.CommandFailure;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.TextFiles;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Ids;
import io.delayq.internal.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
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

  /** A follower as it was typed, so that a JSON body keeps its digits and spacing. */
  static RawValue follower(String flag, String text) {
    if (!Json.read(requireDecoded(flag, text).getBytes(UTF_8)).isObject()) {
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
