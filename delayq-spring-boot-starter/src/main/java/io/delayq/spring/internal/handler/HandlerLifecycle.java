package io.delayq.spring.internal.handler;

import io.delayq.DelayQ;
import io.delayq.Handlers;
import io.delayq.access.Scope;
import io.delayq.schedule.Schedule;
import io.delayq.spring.Payloads;
import io.delayq.spring.internal.DelayQProperties;
import io.delayq.spring.internal.monitor.Tracing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.core.Ordered;

/**
 * Checks the annotated methods once all beans exist, starts them when the application is ready, and
 * stops them before any bean that they may need.
 */
final class HandlerLifecycle
    implements SmartInitializingSingleton, ApplicationListener<ApplicationEvent>, Ordered {
  private final ConfigurableApplicationContext context;
  private final List<Schedule> schedules = new ArrayList<>();
  private @Nullable DelayQ node;

  HandlerLifecycle(ConfigurableApplicationContext context) {
    this.context = context;
  }

  @Override
  public void afterSingletonsInstantiated() {
    Handlers handlers = context.getBean(Handlers.class);
    boolean runs = context.getBean(DelayQProperties.class).runHandlers();
    Payloads payloads = context.getBean(Payloads.class);
    Tracing tracing = context.getBean(Tracing.class);
    for (JobMethod method : JobMethods.in(context.getBeanFactory())) {
      method.addTo(runs ? handlers : new Handlers(), payloads, tracing);
      method.schedule().ifPresent(schedules::add);
    }
    context.getBeanProvider(Deliveries.class).ifAvailable(it -> it.addTo(handlers));
    node = context.getBean(DelayQ.class);
  }

  @Override
  public void onApplicationEvent(ApplicationEvent event) {
    if (node == null) {
      return;
    }
    if (saysReady(event)) {
      schedules.forEach(node.as(node.name(), Scope.everything()).schedules()::save);
      node.startHandlers(context.getBean(Handlers.class));
    } else if (event instanceof ContextClosedEvent closed
        && isOwn(closed.getApplicationContext())) {
      node.stopHandlers();
    }
  }

  /** Executors stop taking tasks at the same event. */
  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  /** A context that no {@code SpringApplication} made is as ready as it gets when refreshed. */
  private boolean saysReady(ApplicationEvent event) {
    return context.containsLocalBean("springApplicationArguments")
        ? event instanceof ApplicationReadyEvent ready && isOwn(ready.getApplicationContext())
        : event instanceof ContextRefreshedEvent fresh && isOwn(fresh.getApplicationContext());
  }

  /** A child's events come here too, such as those of Actuator's own server. */
  private boolean isOwn(ApplicationContext source) {
    return context.equals(source);
  }
}
