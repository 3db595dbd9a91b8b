package io.delayq.spring.internal.monitor;

import static java.util.Objects.requireNonNull;

import io.delayq.api.internal.routing.TraceContext;
import io.delayq.handler.AsyncHandler;
import io.delayq.handler.RunningJob;
import io.delayq.job.NewJob;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Observes enqueues and runs. A job's headers carry the trace from the one to the other. */
public record Tracing(Supplier<ObservationRegistry> registry) {
  /** Makes the call, which passes its jobs through the function that it is given. */
  public <T> T enqueuing(String topic, Function<UnaryOperator<NewJob>, T> call) {
    Map<String, String> trace = new LinkedHashMap<>();
    SenderContext<Map<String, String>> context =
        new SenderContext<>((unused, name, value) -> trace.put(name, value));
    context.setCarrier(trace);
    return requireNonNull(
        Observation.createNotStarted("delayq.enqueue", () -> context, registry.get())
            .contextualName(topic + " enqueue")
            // An application may enqueue to any number of topics.
            .highCardinalityKeyValue("topic", topic)
            .observe(() -> call.apply(new TraceContext(trace)::carriedBy)));
  }

  public AsyncHandler around(AsyncHandler handler) {
    return job -> {
      Observation run = start(job);
      Observation.Scope scope = run.openScope();
      try (scope) {
        return handler.handle(job).whenComplete((outcome, failure) -> stop(run, failure));
      } catch (Exception | Error e) {
        stop(run, e);
        throw e;
      }
    };
  }

  private Observation start(RunningJob job) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(job.headers());
    ReceiverContext<Map<String, String>> context = new ReceiverContext<>(Map::get);
    context.setCarrier(headers);
    return Observation.createNotStarted("delayq.run", () -> context, registry.get())
        .contextualName(job.topic() + " run")
        .lowCardinalityKeyValue("topic", job.topic())
        .highCardinalityKeyValue("id", job.id())
        .highCardinalityKeyValue("attempt", String.valueOf(job.attempts()))
        .start();
  }

  private static void stop(Observation run, @Nullable Throwable failure) {
    if (failure != null) {
      run.error(failure);
    }
    run.stop();
  }
}
