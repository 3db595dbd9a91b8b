package io.delayq.api.internal.metrics;

import io.delayq.access.Scope;
import io.delayq.internal.guard.Shown;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a node's own metrics down to a scope. Those with no topic, such as the store's calls, tell
 * of everybody's work, so they go too.
 */
final class ScopedScrape {
  private static final Pattern TOPIC =
      Pattern.compile("[{,]" + TopicMeters.LABEL + "=\"([^\"]*)\"");
  private static final String READY = "delayq_ready ";

  private ScopedScrape() {}

  static String of(String whole, Scope scope) {
    if (scope.topics().isEmpty() && scope.groups().isEmpty()) {
      return whole;
    }
    Shown shown = Shown.to(scope);
    StringBuilder kept = new StringBuilder();
    // The comments that open a family are written with its first sample that is kept.
    StringBuilder heading = new StringBuilder();
    for (String line : whole.lines().toList()) {
      if (line.startsWith("# HELP")) {
        heading.setLength(0);
      }
      if (line.startsWith("#")) {
        heading.append(line).append('\n');
      } else if (isSeen(line, shown)) {
        kept.append(heading).append(line).append('\n');
        heading.setLength(0);
      }
    }
    return kept.toString();
  }

  private static boolean isSeen(String sample, Shown shown) {
    Matcher topic = TOPIC.matcher(sample);
    return topic.find() ? shown.seesAllOf(topic.group(1)) : sample.startsWith(READY);
  }
}
