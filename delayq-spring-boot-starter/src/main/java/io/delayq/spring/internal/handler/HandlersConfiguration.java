package io.delayq.spring.internal.handler;

import io.delayq.Handlers;
import io.delayq.spring.internal.DelayQProperties;
import io.delayq.store.Store;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What this instance runs. */
@Configuration(proxyBeanMethods = false)
public class HandlersConfiguration {
  /** An application's own may hold further handlers, to which the annotated ones are added. */
  @Bean
  @ConditionalOnMissingBean
  Handlers delayqHandlers() {
    return new Handlers();
  }

  @Bean
  @ConditionalOnMissingBean
  HandlerLifecycle delayqHandlerLifecycle(ConfigurableApplicationContext context) {
    return new HandlerLifecycle(context);
  }

  @Bean
  @ConditionalOnMissingBean
  @ConditionalOnBooleanProperty("delayq.delivery.enabled")
  Deliveries delayqDeliveries(Store store, DelayQProperties properties) {
    return Deliveries.open(properties.protect(store), properties.delivery());
  }
}
