package io.delayq.spring.internal.json;

import io.delayq.spring.Payloads;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/** JSON by the application's mapper, which is of Jackson 3 in Boot 4. */
@Configuration(proxyBeanMethods = false)
public class PayloadsConfiguration {
  @Bean
  @ConditionalOnMissingBean
  Payloads delayqPayloads(BeanFactory beans) {
    boolean hasThree =
        ClassUtils.isPresent("tools.jackson.databind.json.JsonMapper", getClass().getClassLoader());
    return new JsonPayloads(
        SingletonSupplier.of(
                () ->
                    (hasThree ? JacksonThree.in(beans) : Optional.<Payloads>empty())
                        .orElseGet(() -> JacksonTwo.in(beans)))
            ::obtain);
  }
}
