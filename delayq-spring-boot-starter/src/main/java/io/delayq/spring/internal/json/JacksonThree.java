package io.delayq.spring.internal.json;

import io.delayq.job.Body;
import io.delayq.spring.Payloads;
import java.lang.reflect.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import tools.jackson.databind.json.JsonMapper;

/** JSON through Jackson 3. */
record JacksonThree(JsonMapper mapper) implements Payloads {
  static Optional<Payloads> in(BeanFactory beans) {
    return Optional.ofNullable(beans.getBeanProvider(JsonMapper.class).getIfUnique())
        .map(JacksonThree::new);
  }

  @Override
  public Body write(Object payload) {
    return Body.of(Body.Type.JSON, mapper.writeValueAsBytes(payload));
  }

  @Override
  public @Nullable Object read(Body body, Type type) {
    return mapper.readValue(body.bytes(), mapper.constructType(type));
  }
}
