package io.delayq.spring.internal.handler;

import io.delayq.internal.text.Texts;
import io.delayq.spring.JobHandler;
import io.delayq.spring.JobSchedule;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;

/** Finds the beans' annotated methods. */
final class JobMethods {
  private JobMethods() {}

  static Collection<JobMethod> in(ConfigurableListableBeanFactory beans) {
    Map<String, JobMethod> byTopic = new LinkedHashMap<>();
    Map<String, JobMethod> bySchedule = new HashMap<>();
    for (String name : beans.getBeanNamesForType(Object.class)) {
      Class<?> type = ScopedProxyUtils.isScopedTarget(name) ? null : classBehind(name, beans);
      if (type == null
          || !AnnotationUtils.isCandidateClass(
              type, List.of(JobHandler.class, JobSchedule.class))) {
        continue;
      }
      for (Method annotated : MethodIntrospector.selectMethods(type, JobMethods::isAnnotated)) {
        JobMethod method = new JobMethod(beans, name, type, annotated);
        takeOnce("handle the topic", method.topic(), method, byTopic);
        method
            .schedule()
            .ifPresent(it -> takeOnce("have the schedule", it.name(), method, bySchedule));
      }
    }
    return byTopic.values();
  }

  private static @Nullable Class<?> classBehind(
      String name, ConfigurableListableBeanFactory beans) {
    String target = ScopedProxyUtils.getTargetBeanName(name);
    if (beans.containsBeanDefinition(target)) {
      return AutoProxyUtils.determineTargetClass(beans, target);
    }
    Object made = beans.isFactoryBean(name) ? null : beans.getSingleton(name);
    return made == null
        ? AutoProxyUtils.determineTargetClass(beans, name)
        : AopProxyUtils.ultimateTargetClass(made);
  }

  private static boolean isAnnotated(Method method) {
    return AnnotatedElementUtils.hasAnnotation(method, JobHandler.class)
        || AnnotatedElementUtils.hasAnnotation(method, JobSchedule.class);
  }

  private static void takeOnce(
      String what, String name, JobMethod method, Map<String, JobMethod> taken) {
    JobMethod other = taken.putIfAbsent(name, method);
    if (other != null) {
      throw new IllegalStateException(
          other + " and " + method + " both " + what + " " + Texts.quote(name));
    }
  }
}
