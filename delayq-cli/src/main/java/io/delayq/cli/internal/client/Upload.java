package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.delayq.cli.internal.shell.Json;
import io.delayq.cli.internal.shell.Output;
import io.delayq.cli.internal.shell.ProgressLine;
import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stores a file's jobs in order, and stops at the first line that cannot be stored. */
final class Upload {
  static final int BATCH_JOBS = 1000;
  private static final int BATCH_BYTES = 2 << 20;

  private final ApiClient api;
  private final Output output;
  private final String topicPath;
  private final LineIds ids;
  private final List<JobLine> batch = new ArrayList<>();
  private final LineWarnings warnings;
  private int batchBytes;
  private long created;
  private long existing;

  /**
   * The first line that is not known to be stored. An interruption reads it from another thread.
   */
  private volatile long nextLine;

  Upload(ApiClient api, Output output, String topicPath, LineIds ids, long firstLine) {
    this.api = api;
    this.output = output;
    this.topicPath = topicPath;
    this.ids = ids;
    this.warnings = new LineWarnings(output);
    this.nextLine = firstLine;
  }

  void run(JobFile lines) {
    Thread interruption = new Thread(() -> output.warn("interrupted. " + howToResume()));
    Runtime.getRuntime().addShutdownHook(interruption);
    try {
      storeAll(lines);
      output.document(counts());
      output.line("Stored " + stored());
    } catch (InvalidInputException broken) {
      String reason = String.valueOf(broken.getMessage());
      nextLine = lines.number();
      stopAtBrokenLine(lines, Json.problem(lines.problemCode(), reason), reason);
    } catch (FailedCall failed) {
      if (failed.isAboutTheContent() && !failed.mayHaveTakenEffect()) {
        stopAtBrokenLine(lines, failed.problem(), failed.reason());
      } else {
        stopAtFailure(failed);
      }
    } finally {
      Runtime.getRuntime().removeShutdownHook(interruption);
      warnings.sumUp();
    }
  }

  private void storeAll(JobFile lines) {
    try (ProgressLine progress = output.progress()) {
      lines.skipTo(nextLine);
      for (Optional<JobLine> job = lines.next(); job.isPresent(); job = lines.next()) {
        add(job.get());
        progress.show("Stored", created + existing);
      }
    } catch (InvalidInputException broken) {
      flush();
      throw broken;
    }
    flush();
  }

  private void add(JobLine line) {
    int bytes = Texts.utf8Length(line.json());
    if (batch.size() == BATCH_JOBS || batchBytes + bytes > BATCH_BYTES) {
      flush();
    }
    batch.add(line);
    batchBytes += bytes;
  }

  private void flush() {
    if (!batch.isEmpty()) {
      store(batch);
    }
    batch.clear();
    batchBytes = 0;
  }

  /**
   * A refused batch stores nothing, and not every refusal names its job. Halving it finds the line,
   * stores those before it, and also gets past a proxy's limit on size.
   */
  private void store(List<JobLine> lines) {
    nextLine = lines.get(0).number();
    try {
      List<JsonNode> receipts = send(lines);
      for (int i = 0; i < lines.size(); i++) {
        count(lines.get(i), receipts.get(i));
      }
      nextLine = lines.get(lines.size() - 1).number() + 1;
    } catch (FailedCall failed) {
      if (lines.size() == 1 || !failed.isAboutTheContent() || failed.mayHaveTakenEffect()) {
        throw failed;
      }
      store(lines.subList(0, lines.size() / 2));
      store(lines.subList(lines.size() / 2, lines.size()));
    }
  }

  /** Every line has an id, so sending it twice makes no second job. */
  private List<JsonNode> send(List<JobLine> lines) {
    if (lines.size() == 1) {
      return List.of(sendAlone(lines.get(0)));
    }
    String jobs =
        lines.stream().map(JobLine::json).collect(Collectors.joining(",", "{\"jobs\":[", "]}"));
    JsonNode receipts =
        api.sendWithRetries(Request.post(topicPath + "/batch", jobs, "jobs")).json().path("jobs");
    return IntStream.range(0, lines.size()).mapToObj(receipts::path).toList();
  }

  /** Alone, a job is refused in its own terms. The receipt is the one that a batch would give. */
  private JsonNode sendAlone(JobLine line) {
    try {
      ApiClient.Reply reply =
          api.sendWithRetries(Request.post(topicPath + "/jobs", line.json(), "state"));
      return ((ObjectNode) reply.json()).put("created", reply.isCreated());
    } catch (FailedCall failed) {
      if (!failed.has("id_taken")) {
        throw failed;
      }
      return Json.object().put("outOfScope", true);
    }
  }

  private void count(JobLine line, JsonNode receipt) {
    warnings.passOn(line, receipt);
    if (receipt.path("created").asBoolean()) {
      created++;
    } else if (!receipt.path("outOfScope").asBoolean()) {
      existing++;
    }
  }

  private void stopAtBrokenLine(JobFile lines, ObjectNode problem, String reason) {
    output.fail(
        problem.put("line", nextLine).setAll(counts()),
        lines.complaint(nextLine, reason)
            + ". Stored "
            + stored()
            + (created + existing == 0
                ? ""
                : ", and none from this line on. Mend it, then run this again with --from-line "
                    + nextLine));
  }

  private void stopAtFailure(FailedCall failed) {
    boolean untouched = created + existing == 0 && !failed.mayHaveTakenEffect();
    output.fail(
        failed.problem().put("line", nextLine).put("idPrefix", ids.prefix()).setAll(counts()),
        failed.reason()
            + ". Stored "
            + stored()
            + (failed.mayHaveTakenEffect() ? ", and perhaps more" : "")
            + (untouched ? "" : ". " + howToResume()));
  }

  private String howToResume() {
    return "To go on without duplicates, run this again with --from-line "
        + nextLine
        + " --id-prefix "
        + ids.prefixToType();
  }

  private ObjectNode counts() {
    ObjectNode counts = Json.object().put("created", created).put("alreadyThere", existing);
    return warnings.outOfScope() == 0 ? counts : counts.put("outOfScope", warnings.outOfScope());
  }

  private String stored() {
    return Output.counted(created + existing, "job")
        + (existing == 0
            ? ""
            : String.format(Locale.ROOT, " (%,d already there, and left unchanged)", existing));
  }
}
