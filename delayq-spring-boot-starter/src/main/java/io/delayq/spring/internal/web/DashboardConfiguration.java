package io.delayq.spring.internal.web;

import io.delayq.DelayQ;
import io.delayq.access.Role;
import io.delayq.api.internal.metrics.HostedMetrics;
import io.delayq.internal.text.Texts;
import io.delayq.spring.DashboardAccess;
import io.delayq.spring.internal.DelayQProperties;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.web.csrf.CsrfToken;

/** The API and the dashboard, if they are asked for. Without Spring Security, the start fails. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("delayq.dashboard.enabled")
public class DashboardConfiguration {
  private static final Pattern PATH = Pattern.compile("(/[\\w.~-]+)+");

  @Bean
  SmartInitializingSingleton delayqDashboardCheck(BeanFactory beans) {
    return () -> {
      if (!beans.containsBean("delayqDashboard")
          || !beans.containsBean("springSecurityFilterChain")) {
        throw new IllegalStateException(
            "delayq.dashboard.enabled needs a servlet application with Spring Security,"
                + " since whoever reaches the dashboard can read and change jobs");
      }
    };
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  @ConditionalOnClass(CsrfToken.class)
  static class BehindSpringSecurity {
    @Bean
    @ConditionalOnMissingBean
    DashboardAccess delayqDashboardAccess(DelayQProperties properties) {
      DelayQProperties.Dashboard given = properties.dashboard();
      Map<Role, List<String>> authorities =
          Map.of(
              Role.ADMIN, given.admins(),
              Role.PRODUCER, given.producers(),
              Role.WORKER, given.workers(),
              Role.VIEWER, given.viewers());
      return user -> {
        Set<String> held = AuthorityUtils.authorityListToSet(user.getAuthorities());
        Set<Role> roles = EnumSet.noneOf(Role.class);
        authorities.forEach(
            (role, names) -> {
              if (!Collections.disjoint(held, names)) {
                roles.add(role);
              }
            });
        return roles;
      };
    }

    @Bean
    @ConditionalOnMissingBean(name = "delayqDashboard")
    ServletRegistrationBean<ApiServlet> delayqDashboard(
        DelayQ delayq,
        HostedMetrics metrics,
        DashboardAccess access,
        DelayQProperties properties,
        ConfigurableApplicationContext context) {
      String path = "/" + properties.dashboard().path().strip().replaceAll("^/|/$", "");
      if (!PATH.matcher(path).matches()) {
        throw new IllegalArgumentException(
            "delayq.dashboard.path " + Texts.quote(path) + " must be a path such as /delayq");
      }
      ApiServlet servlet = new ApiServlet(delayq, metrics, access);
      context.addApplicationListener(servlet);
      return new ServletRegistrationBean<>(servlet, path + "/*");
    }
  }
}
