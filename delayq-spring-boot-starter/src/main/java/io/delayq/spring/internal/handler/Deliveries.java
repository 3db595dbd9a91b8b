package io.delayq.spring.internal.handler;

import io.delayq.Handlers;
import io.delayq.spring.internal.DelayQProperties;
import io.delayq.store.Store;
import org.springframework.util.ClassUtils;

/** Adds the handler for jobs that have a URL. */
@FunctionalInterface
public interface Deliveries extends AutoCloseable {
  static Deliveries open(Store store, DelayQProperties.Deliveries properties) {
    require("io.delayq.delivery.internal.HttpExecutor", "the dependency io.delayq:delayq-delivery");
    require(
        "io.netty.channel.IoHandlerFactory",
        "Netty 4.2, and Boot 3.5 chooses 4.1: set netty.version in the build");
    return VertxDeliveries.open(store, properties);
  }

  void addTo(Handlers handlers);

  @Override
  default void close() {}

  private static void require(String type, String what) {
    if (!ClassUtils.isPresent(type, Deliveries.class.getClassLoader())) {
      throw new IllegalStateException("delayq.delivery.enabled needs " + what);
    }
  }
}
