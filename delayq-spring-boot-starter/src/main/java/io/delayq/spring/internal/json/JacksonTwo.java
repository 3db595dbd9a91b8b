package io.delayq.spring.internal.json;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.delayq.job.Body;
import io.delayq.spring.Payloads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** JSON through Jackson 2. */
record JacksonTwo(ObjectMapper mapper) implements Payloads {
  /** With the application's mapper, or else one that is set up as Boot's would be. */
  static Payloads in(BeanFactory beans) {
    return new JacksonTwo(
        beans
            .getBeanProvider(ObjectMapper.class)
            .getIfUnique(
                () ->
                    new ObjectMapper()
                        .findAndRegisterModules()
                        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                        .disable(
                            SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                            SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)));
  }

  @Override
  public Body write(Object payload) {
    try {
      return Body.of(Body.Type.JSON, mapper.writeValueAsBytes(payload));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable Object read(Body body, Type type) {
    try {
      return mapper.readValue(body.bytes(), mapper.constructType(type));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
