package io.delayq.internal.text;

import io.delayq.input.InvalidInputException;
import java.time.DayOfWeek;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Days of the week, written as in cron's last field. */
public final class Weekdays {
  private static final int WEEK = 7;
  private static final int LONGEST = 100;
  private static final Pattern TERM =
      Pattern.compile("(?:\\*|(\\w+)(?: ?[-\\p{Pd}] ?(\\w+))?)(?:/([1-7]))?");

  private Weekdays() {}

  /** Reads {@code MON-FRI}, {@code sat, sun}, {@code 1-5}, {@code FRI-MON} or {@code *}. */
  public static Set<DayOfWeek> parse(String field, String text) {
    if (text.length() > LONGEST) {
      throw InvalidInputException.tooLarge(field, text.length(), LONGEST, "characters");
    }
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    for (String item : Texts.singleSpaced(text).toUpperCase(Locale.ROOT).split(" ?, ?", -1)) {
      Matcher term = TERM.matcher(item);
      if (!term.matches()) {
        throw refusal(field, text);
      }
      boolean stepped = term.group(3) != null;
      int from = term.group(1) == null ? 0 : number(field, text, term.group(1));
      int to =
          term.group(2) != null
              ? number(field, text, term.group(2))
              : term.group(1) == null || stepped ? WEEK : from;
      int step = stepped ? Integer.parseInt(term.group(3)) : 1;
      for (int day = from; day <= (to < from ? to + WEEK : to); day += step) {
        days.add(DayOfWeek.SUNDAY.plus(day));
      }
    }
    return Collections.unmodifiableSet(days);
  }

  private static int number(String field, String text, String day) {
    if (day.matches("0?[0-7]")) {
      return Integer.parseInt(day);
    }
    return Stream.of(DayOfWeek.values())
        .filter(each -> day.equals(each.name()) || day.equals(each.name().substring(0, 3)))
        .map(each -> each.getValue() % WEEK)
        .findFirst()
        .orElseThrow(() -> refusal(field, text));
  }

  private static InvalidInputException refusal(String field, String text) {
    return new InvalidInputException(
        field,
        Texts.quote(text)
            + " must be days as cron writes them, such as MON-FRI, SAT,SUN or 1-5, where 0 and 7"
            + " are Sunday");
  }
}
