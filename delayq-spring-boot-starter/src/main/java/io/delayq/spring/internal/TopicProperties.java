package io.delayq.spring.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.delayq.access.Scope;
import io.delayq.api.internal.json.JsonInput;
import io.delayq.api.internal.json.RoundTrip;
import io.delayq.api.internal.json.TopicJson;
import io.delayq.input.InvalidInputException;
import io.delayq.topic.TopicSettings;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A topic's settings. They have the HTTP API's names and forms, and are read by its reader.
 *
 * @param paused Whether no job starts. If this is left out, an operator's pause stays.
 * @param concurrency How many jobs run at once, on all instances together.
 * @param rate How many jobs start in a period, such as 10/s.
 * @param retention How long done and cancelled jobs are kept, such as 1d.
 * @param deadRetention How long dead jobs are kept.
 * @param timeout How long an attempt may take.
 * @param eraseBody Whether a job's body and headers are dropped when it is done.
 */
public record TopicProperties(
    @Nullable Boolean paused,
    @Nullable Integer concurrency,
    @Nullable String rate,
    @Nullable String retention,
    @Nullable String deadRetention,
    @Nullable String timeout,
    @Nullable Boolean eraseBody,
    @Nullable Retry retry,
    @Nullable Groups groups,
    @Nullable Window window,
    @Nullable Breaker breaker,
    @Nullable OnDead onDead) {

  public record Retry(
      @Nullable Integer maxAttempts,
      @Nullable String backoff,
      @Nullable String initial,
      @Nullable String max,
      @Nullable Double jitter,
      @Nullable List<String> delays) {}

  public record Groups(
      @Nullable Integer concurrency, @Nullable String rate, @Nullable Boolean ordered) {}

  public record Window(
      @Nullable String days, @Nullable String from, @Nullable String to, @Nullable String zone) {}

  public record Breaker(
      @Nullable Integer failures, @Nullable String probe, @Nullable String giveUp) {}

  public record OnDead(@Nullable String topic, @Nullable String url, @Nullable String delay) {}

  /** Sets what is named, and leaves the rest. */
  public UnaryOperator<TopicSettings> changeOf(String topic) {
    try {
      byte[] json =
          new ObjectMapper()
              .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
              .writeValueAsBytes(this);
      TopicJson.Change change = JsonInput.read(json, input -> TopicJson.readChange(input, topic));
      return old -> change.appliedTo(old, new RoundTrip(Scope.everything()));
    } catch (JsonProcessingException impossible) {
      throw new UncheckedIOException(impossible);
    } catch (InvalidInputException e) {
      throw new IllegalArgumentException("delayq.topics." + topic + ": " + e.getMessage(), e);
    }
  }
}
