package io.delayq.internal.rules;

import io.delayq.internal.text.Texts;
import io.delayq.job.BatchCounts;
import io.delayq.job.Body;
import io.delayq.job.Delivery;
import io.delayq.job.Job;
import java.util.Locale;
import java.util.Optional;

/** The JSON that a follower gets if it has no body of its own. */
final class FollowerBody {
  private FollowerBody() {}

  /** Many servers refuse a GET or a DELETE that has a body, so those get none unasked. */
  static boolean suits(Optional<Delivery> delivery) {
    return delivery
        .map(Delivery::method)
        .filter(method -> method == Delivery.Method.GET || method == Delivery.Method.DELETE)
        .isEmpty();
  }

  static Body about(Job finished) {
    return Body.text(
        "{\"topic\":"
            + quoted(finished.topic())
            + ",\"id\":"
            + quoted(finished.id())
            + ",\"state\":"
            + quoted(finished.state().name().toLowerCase(Locale.ROOT))
            + ",\"attempts\":"
            + finished.attempts()
            + ",\"lastError\":"
            + finished.lastError().map(FollowerBody::quoted).orElse("null")
            + ",\"result\":"
            + finished.result().map(FollowerBody::quoted).orElse("null")
            + "}");
  }

  static Body about(BatchCounts batch) {
    return Body.text(
        "{\"total\":%s,\"done\":%s,\"dead\":%s,\"cancelled\":%s}"
            .formatted(batch.total(), batch.done(), batch.dead(), batch.cancelled()));
  }

  /** The escapes that keep a text on one line are JSON's too. */
  private static String quoted(String text) {
    return '"' + Texts.oneLine(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }
}
