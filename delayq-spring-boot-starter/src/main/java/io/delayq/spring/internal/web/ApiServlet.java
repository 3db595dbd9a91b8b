package io.delayq.spring.internal.web;

import io.delayq.DelayQ;
import io.delayq.access.Role;
import io.delayq.api.internal.Api;
import io.delayq.api.internal.ApiOptions;
import io.delayq.api.internal.auth.Caller;
import io.delayq.api.internal.metrics.HostedMetrics;
import io.delayq.spring.DashboardAccess;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;

/**
 * Gives signed-in users' requests to the API. A reply is written in a second dispatch, so that no
 * thread waits for it, and the filters never share the response with another thread.
 */
@SuppressWarnings("serial") // It is never serialized.
final class ApiServlet extends HttpServlet implements ApplicationListener<ContextClosedEvent> {
  private static final long MAX_BYTES = Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 8);

  private final DelayQ delayq;
  private final DashboardAccess access;
  private final Api api;

  ApiServlet(DelayQ delayq, HostedMetrics metrics, DashboardAccess access) {
    this.delayq = delayq;
    this.access = access;
    this.api =
        new Api(
            delayq,
            new ApiOptions()
                .classic(ApiOptions.Classic.OFF)
                .authenticator((exchange, route) -> ((ServletExchange) exchange).admit(route))
                .recent(metrics::recent),
            MAX_BYTES);
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (request.getAttribute(ServletExchange.class.getName()) instanceof ServletExchange begun) {
      begun.writeTo(response);
      return;
    }
    Caller caller = signedIn();
    if (request.getPathInfo() == null) {
      // The page's links are relative.
      response.sendRedirect(request.getContextPath() + request.getServletPath() + "/");
      return;
    }
    // The second dispatch is authorized too, and an application's own filter may skip it.
    new RequestAttributeSecurityContextRepository()
        .saveContext(SecurityContextHolder.getContext(), request, response);
    ServletExchange exchange = new ServletExchange(request, response, caller);
    request.setAttribute(ServletExchange.class.getName(), exchange);
    api.serve(exchange);
  }

  /** Waiting claims would hold up the server's graceful stop. */
  @Override
  public void onApplicationEvent(ContextClosedEvent event) {
    if (event.getApplicationContext().containsLocalBean("delayqDashboard")) {
      api.endWaits();
    }
  }

  @Override
  public void destroy() {
    api.close();
  }

  /** Whatever the application's rules let through. Spring Security answers a refusal here. */
  private Caller signedIn() {
    Authentication user = SecurityContextHolder.getContext().getAuthentication();
    Set<Role> roles =
        new AuthenticationTrustResolverImpl().isAuthenticated(user) ? access.roles(user) : Set.of();
    if (roles.isEmpty()) {
      throw new AccessDeniedException("DelayQ's dashboard is for users who have one of its roles");
    }
    return new Caller(roles, Optional.empty(), delayq.as(user.getName(), access.scope(user)));
  }
}
