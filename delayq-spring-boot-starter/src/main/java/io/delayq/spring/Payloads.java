package io.delayq.spring;

import io.delayq.job.Body;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** Turns payloads into bodies, and back. Define such a bean for a format other than JSON. */
public interface Payloads {
  /** The body for a payload. */
  Body write(Object payload);

  /** The payload of this type in a body. */
  @Nullable Object read(Body body, Type type);
}
