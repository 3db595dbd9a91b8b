package io.delayq.spring;

import io.delayq.spring.internal.NodeConfiguration;
import io.delayq.spring.internal.enqueue.JobsConfiguration;
import io.delayq.spring.internal.handler.HandlersConfiguration;
import io.delayq.spring.internal.json.PayloadsConfiguration;
import io.delayq.spring.internal.monitor.MonitorConfiguration;
import io.delayq.spring.internal.web.DashboardConfiguration;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Import;

/** Gives an application its DelayQ. Each bean steps aside for one of the application's own. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "delayq.enabled", matchIfMissing = true)
@Import({
  NodeConfiguration.class,
  PayloadsConfiguration.class,
  MonitorConfiguration.class,
  JobsConfiguration.class,
  HandlersConfiguration.class,
  DashboardConfiguration.class
})
public final class DelayQAutoConfiguration {
  DelayQAutoConfiguration() {}
}
