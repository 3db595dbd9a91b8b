package io.delayq.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.history.History;
import io.delayq.history.Name;
import io.delayq.history.Run;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Records the attempts that workers see, and decides how each ends. */
final class Attempts {
  /** The header that tells a job from others that had its id. The body repeats it. */
  static final String TAG = "X-Tag";

  record Attempt(Run run, int number, Run.Ending ending) {}

  private final History history;
  private final Map<String, Queue<Attempt>> byTag = new ConcurrentHashMap<>();

  Attempts(History history) {
    this.history = history;
  }

  /** The store runs on this machine, so its clock is ours. */
  Attempt start(String tag, String body, Name name, int number, long since) {
    String seen = body.equals(bodyOf(tag)) ? tag : "the garbled body " + body;
    Run run =
        history.start(new Run.Seen(seen, name, number, null, System.currentTimeMillis()), since);
    Attempt attempt = new Attempt(run, number, endingOf(tag, number));
    byTag.computeIfAbsent(tag, unused -> new ConcurrentLinkedQueue<>()).add(attempt);
    return attempt;
  }

  int jobsSeen() {
    return byTag.size();
  }

  List<Attempt> of(String tag) {
    return List.copyOf(byTag.getOrDefault(tag, new ArrayDeque<>()));
  }

  /** One job in a hundred fails once, and one in a thousand for good. */
  private static Run.Ending endingOf(String tag, int number) {
    int lot = new SplittableRandom(tag.hashCode()).nextInt(1_000);
    if (lot == 0) {
      return Run.Ending.FAILED_FOR_GOOD;
    }
    return lot <= 10 && number == 1 ? Run.Ending.FAILED : Run.Ending.DONE;
  }

  static String bodyOf(String tag) {
    return "%-100s".formatted(tag + " \u00e9\u0000\ud83d\udd52");
  }

  static String tagOf(JsonNode job) {
    return job.requiredAt("/headers/" + TAG).asText();
  }
}
