package io.delayq.spring.internal;

import static java.util.Objects.requireNonNullElse;

import io.delayq.DelayQ;
import io.delayq.DelayQBuilder;
import io.delayq.access.Scope;
import io.delayq.api.internal.metrics.HostedMetrics;
import io.delayq.handler.JobListener;
import io.delayq.spring.DelayQCustomizer;
import io.delayq.spring.DelayQDataSource;
import io.delayq.store.Store;
import io.delayq.topic.TopicSettings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** The store, and the node on it. The node has no handlers yet, so any bean may inject it. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(DelayQProperties.class)
public class NodeConfiguration {
  @Bean
  @ConditionalOnMissingBean
  JobsDatabase delayqDatabase(
      DelayQProperties properties,
      @DelayQDataSource ObjectProvider<DataSource> marked,
      ObjectProvider<DataSource> any) {
    if (properties.store() != null) {
      return JobsDatabase.in(null);
    }
    DataSource pool = marked.getIfAvailable(any::getIfUnique);
    if (pool == null && any.stream().findAny().isPresent()) {
      throw new IllegalStateException(
          "The application has several DataSources: put @DelayQDataSource on the one for jobs");
    }
    return JobsDatabase.in(pool);
  }

  @Bean
  @ConditionalOnMissingBean({Store.class, DelayQ.class})
  @DependsOnDatabaseInitialization
  Store delayqStore(DelayQProperties properties, Environment environment, JobsDatabase database) {
    return new StoreOpener(properties, environment).open(database);
  }

  @Bean
  @ConditionalOnMissingBean
  DelayQ delayq(
      Store store,
      DelayQProperties properties,
      HostedMetrics metrics,
      Environment environment,
      ListenerBeans listeners,
      ObjectProvider<DelayQCustomizer> customizers,
      ObjectProvider<LastCustomizer> last) {
    String application = environment.getProperty("spring.application.name", "application");
    String host = environment.getProperty("HOSTNAME", "pid-" + ProcessHandle.current().pid());
    DelayQBuilder builder =
        DelayQ.builder(metrics.meter(properties.protect(store)))
            .name(requireNonNullElse(properties.name(), application + "@" + host))
            .lease(properties.lease())
            .pollInterval(properties.pollInterval())
            .shutdownGrace(properties.shutdownGrace())
            .listener(metrics.listener())
            .listener(listeners.asOne());
    customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
    last.ifAvailable(customizer -> customizer.customize(builder));
    return metrics.watch(builder.start());
  }

  @Bean
  ListenerBeans delayqListeners(ObjectProvider<JobListener> listeners) {
    return new ListenerBeans(listeners);
  }

  @Bean
  SmartInitializingSingleton delayqTopicSettings(DelayQ delayq, DelayQProperties properties) {
    Map<String, UnaryOperator<TopicSettings>> changes = new LinkedHashMap<>();
    properties.topics().forEach((name, topic) -> changes.put(name, topic.changeOf(name)));
    return () -> changes.forEach(delayq.as(delayq.name(), Scope.everything()).topics()::configure);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(Flyway.class)
  static class WithFlyway {
    private WithFlyway() {}

    @Bean
    static BeanPostProcessor delayqFlywayBaseline(Environment environment) {
      return new FlywayBaseline(environment.getProperty("delayq.namespace", "delayq"));
    }
  }
}
