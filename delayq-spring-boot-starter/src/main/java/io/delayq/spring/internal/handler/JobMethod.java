package io.delayq.spring.internal.handler;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.delayq.Handlers;
import io.delayq.handler.AsyncHandler;
import io.delayq.internal.text.Durations;
import io.delayq.internal.text.Texts;
import io.delayq.internal.text.ZoneNames;
import io.delayq.job.NewJob;
import io.delayq.schedule.CronDialect;
import io.delayq.schedule.Schedule;
import io.delayq.spring.JobHandler;
import io.delayq.spring.JobSchedule;
import io.delayq.spring.Payloads;
import io.delayq.spring.internal.monitor.Tracing;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ReflectionUtils;

/** One annotated method of one bean. Whatever is wrong with it is thrown under its name. */
final class JobMethod {
  private static final String NO_SCHEDULE = "-";

  private final ConfigurableListableBeanFactory beans;
  private final String beanName;
  private final Class<?> type;
  private final Method method;
  private final @Nullable JobHandler handler;
  private final @Nullable JobSchedule timing;

  JobMethod(ConfigurableListableBeanFactory beans, String beanName, Class<?> type, Method method) {
    this.beans = beans;
    this.beanName = beanName;
    this.type = type;
    this.method = method;
    this.handler = AnnotatedElementUtils.findMergedAnnotation(method, JobHandler.class);
    this.timing = AnnotatedElementUtils.findMergedAnnotation(method, JobSchedule.class);
  }

  String topic() {
    return named(() -> resolve(handler != null ? handler.topic() : requireNonNull(timing).name()));
  }

  Optional<Schedule> schedule() {
    return Optional.ofNullable(timing).flatMap(given -> named(() -> scheduleOf(given)));
  }

  void addTo(Handlers handlers, Payloads payloads, Tracing tracing) {
    String topic = topic();
    named(
        () -> {
          Signature signature = new Signature(method, type, payloads);
          if (timing != null && signature.takesAPayload()) {
            throw new IllegalArgumentException("a schedule's job has no payload to give it");
          }
          Method callable = callableOn(beans.getBean(beanName));
          AsyncHandler call = job -> signature.call(beans.getBean(beanName), callable, job);
          return handlers.handleAsync(
              topic, handler == null ? 1 : handler.concurrency(), tracing.around(call));
        });
  }

  @Override
  public String toString() {
    return type.getName() + "." + method.getName() + " of the bean " + Texts.quote(beanName);
  }

  private Optional<Schedule> scheduleOf(JobSchedule given) {
    String name = resolve(given.name());
    String cron = resolve(given.cron());
    String every = resolve(given.every());
    if (cron.isEmpty() == every.isEmpty()) {
      throw new IllegalArgumentException("give @JobSchedule either cron or every");
    }
    if (cron.equals(NO_SCHEDULE)) {
      return Optional.empty();
    }
    NewJob job = NewJob.on(topic());
    Schedule schedule =
        cron.isEmpty()
            ? Schedule.every(name, Durations.parse("every", every), job)
            : Schedule.cron(name, cron, CronDialect.SPRING, job)
                .zone(ZoneNames.parse("zone", resolve(given.zone())));
    return Optional.of(schedule.overlap(Schedule.Overlap.SKIP));
  }

  /** The method as the bean's proxy has it, so that its advice applies. */
  private Method callableOn(Object bean) {
    if (AopUtils.isCglibProxy(bean) && Modifier.isFinal(method.getModifiers())) {
      throw new IllegalArgumentException("it is final, so its bean's proxy cannot pass a call on");
    }
    Method callable = AopUtils.selectInvocableMethod(method, bean.getClass());
    ReflectionUtils.makeAccessible(callable);
    return callable;
  }

  private String resolve(String text) {
    String resolved = requireNonNullElse(beans.resolveEmbeddedValue(text), "").strip();
    if (resolved.contains("${")) {
      throw new IllegalArgumentException("no property has a value for " + resolved);
    }
    return resolved;
  }

  private <T> T named(Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new IllegalStateException(this + " cannot run jobs: " + e.getMessage(), e);
    }
  }
}
