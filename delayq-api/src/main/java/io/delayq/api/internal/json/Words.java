package io.delayq.api.internal.json;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Names;
import io.delayq.internal.text.Texts;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and writes the API's small words, the same in a query as in JSON. */
public final class Words {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,10}");

  private Words() {}

  /** A constant as replies spell it. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** The constant with this name, in any letter case. */
  public static <E extends Enum<E>> E choice(String field, String text, E[] choices) {
    return choice(field, text, choices, "");
  }

  /** The same, or empty for the word {@code all}. */
  public static <E extends Enum<E>> Optional<E> choiceOrAll(
      String field, String text, E[] choices) {
    return text.equalsIgnoreCase("all")
        ? Optional.empty()
        : Optional.of(choice(field, text, choices, ", all"));
  }

  private static <E extends Enum<E>> E choice(
      String field, String text, E[] choices, String others) {
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text)) {
        return choice;
      }
    }
    String allowed =
        Stream.of(choices).map(Words::of).collect(Collectors.joining(", ", "", others));
    throw new InvalidInputException(field, Texts.quote(text) + " must be one of " + allowed);
  }

  public static int wholeNumber(String field, String text) {
    if (!WHOLE_NUMBER.matcher(text).matches()
        || Math.abs(Long.parseLong(text)) > Integer.MAX_VALUE) {
      throw new InvalidInputException(
          field, Texts.quote(text) + " must be a whole number, below 2147483648");
    }
    return Integer.parseInt(text);
  }

  /** A name that the caller wrote, made fit to start a message. */
  static String shown(String name) {
    return Names.consistsOf(name, 64, "._-[]") ? name : Texts.quote(name);
  }

  public static InvalidInputException unknown(String name, String kind, Collection<String> known) {
    String advice = known.isEmpty() ? "this route takes none" : "use " + String.join(", ", known);
    return new InvalidInputException(shown(name), "is not a known " + kind + "; " + advice);
  }

  public static InvalidInputException repeated(String name) {
    return new InvalidInputException(shown(name), "is given more than once; give it once");
  }

  static InvalidInputException both(String field, String other) {
    return new InvalidInputException(
        field, "cannot be combined with " + other + "; give one of them");
  }
}
