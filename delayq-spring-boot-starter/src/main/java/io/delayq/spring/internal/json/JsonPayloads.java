package io.delayq.spring.internal.json;

import static java.util.Objects.requireNonNull;

import io.delayq.job.Body;
import io.delayq.spring.Payloads;
import java.lang.reflect.Type;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Text and bytes as they are, and all else as JSON.
 *
 * @param json asked at first use, since a mapper's modules may themselves inject a producer
 */
record JsonPayloads(Supplier<Payloads> json) implements Payloads {
  @Override
  public Body write(Object payload) {
    if (payload instanceof String text) {
      return Body.text(text);
    }
    return payload instanceof byte[] bytes
        ? Body.of(Body.Type.BINARY, bytes)
        : json.get().write(requireNonNull(payload, "payload"));
  }

  @Override
  public @Nullable Object read(Body body, Type type) {
    if (type.equals(String.class)) {
      return body.asText();
    }
    return type.equals(byte[].class) ? body.bytes() : json.get().read(body, type);
  }
}
