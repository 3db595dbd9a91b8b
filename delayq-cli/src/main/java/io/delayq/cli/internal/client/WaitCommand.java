package io.delayq.cli.internal.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.delayq.cli.internal.shell.Table;
import io.delayq.internal.text.Durations;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "wait",
    description = "Waits for a job to finish, and prints its result. Fails unless it is done.",
    footer = {
      "  delayq wait reports report-7",
      "  delayq wait reports report-7 --up-to 10m --json | jq -r .result"
    })
final class WaitCommand extends ClientCommand {
  /** Below the usual time-outs of a request and of a proxy. */
  private static final Duration LONGEST_CALL = Duration.ofSeconds(20);

  @Parameters(index = "0", paramLabel = "TOPIC", description = "The job's topic.")
  String topic = "";

  @Parameters(index = "1", paramLabel = "ID", description = "The job's id.")
  String id = "";

  @Option(
      names = "--up-to",
      paramLabel = "DURATION",
      description = "Give up after this long. Default: 1m")
  String upTo = "1m";

  @Override
  void run(ApiClient api) {
    Duration limit = Durations.parse("--up-to", upTo);
    JsonNode job = await(api, limit);
    output.document(job);
    String state = Table.cell(job, "state");
    if (state.equals("done")) {
      Table.cell(job, "result").lines().forEach(output::line);
    } else if (job.has("finishedAt")) {
      output.error(
          id + " is " + state + (state.equals("dead") ? ": " + Table.cell(job, "lastError") : ""));
    } else {
      output.error(id + " is still " + state + " after " + Durations.format(limit));
    }
  }

  private JsonNode await(ApiClient api, Duration limit) {
    Request read = Request.get(Request.job(topic, id), "state");
    long start = System.nanoTime();
    for (Duration left = limit; ; ) {
      Duration wait = Collections.min(List.of(left, LONGEST_CALL));
      JsonNode job = api.sendWithRetries(read.with("wait", Durations.format(wait))).json();
      left = limit.minusNanos(System.nanoTime() - start);
      if (job.has("finishedAt") || left.isNegative()) {
        return job;
      }
    }
  }
}
