package io.delayq.spring.internal.handler;

import io.delayq.Handlers;
import io.delayq.delivery.internal.DeliveryOptions;
import io.delayq.delivery.internal.HttpExecutor;
import io.delayq.delivery.internal.Proxy;
import io.delayq.delivery.internal.Target;
import io.delayq.signing.SigningKey;
import io.delayq.signing.SigningSecret;
import io.delayq.spring.internal.DelayQProperties;
import io.delayq.store.Store;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The server's own executor. */
record VertxDeliveries(Vertx vertx, HttpExecutor executor, DelayQProperties.Deliveries properties)
    implements Deliveries {
  private static final int CLOSE_SECONDS = 5;

  static Deliveries open(Store store, DelayQProperties.Deliveries properties) {
    List<SigningSecret> secrets =
        properties.signingSecret().stream().map(SigningSecret::parse).toList();
    DeliveryOptions options =
        new DeliveryOptions(
            properties.maxDeliveries(),
            secrets.isEmpty() ? null : SigningKey.of(secrets),
            targets(properties.allowTarget()),
            targets(properties.denyTarget()),
            List.of(),
            properties.proxy() == null ? null : Proxy.parse(properties.proxy()),
            targets(properties.noProxy()));
    Vertx vertx = Vertx.vertx();
    return new VertxDeliveries(vertx, new HttpExecutor(vertx, store, options), properties);
  }

  @Override
  public void addTo(Handlers handlers) {
    handlers.deliver(executor, properties.maxDeliveries(), properties.maxPerHost());
  }

  @Override
  public void close() {
    executor.close();
    vertx.close().timeout(CLOSE_SECONDS, TimeUnit.SECONDS).await();
  }

  private static List<Target> targets(List<String> texts) {
    return texts.stream().map(Target::parse).toList();
  }
}
