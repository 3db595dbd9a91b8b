package com.example.boot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.security.config.Customizer.withDefaults;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import io.delayq.DelayQ;
import io.delayq.access.Role;
import io.delayq.access.Scope;
import io.delayq.job.NewJob;
import io.delayq.servers.Chromium;
import io.delayq.spring.DashboardAccess;
import io.delayq.spring.Jobs;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.UsernamePasswordAuthenticationFilter;
import org.springframework.web.filter.OncePerRequestFilter;

class DashboardTest extends Web {
  private static final String JOBS = "/delayq/v1/topics/orders/jobs";
  private static final String AUTHORIZATION = "Authorization";

  static class Users {
    @Bean
    UserDetailsService users() {
      return new InMemoryUserDetailsManager(
          User.withUsername("admin").password("{noop}pw").roles("DELAYQ_ADMIN").build(),
          User.withUsername("support").password("{noop}pw").roles("SUPPORT").build(),
          User.withUsername("customer").password("{noop}pw").roles("USER").build());
    }
  }

  /** Lets everyone in, and checks no request for forgery. */
  static class Careless {
    @Bean
    SecurityFilterChain chain(HttpSecurity http) throws Exception {
      return http.authorizeHttpRequests(all -> all.anyRequest().permitAll())
          .csrf(csrf -> csrf.disable())
          .httpBasic(withDefaults())
          .build();
    }
  }

  @BeforeEach
  void turnOn() {
    properties.put("delayq.dashboard.enabled", true);
    properties.put("delayq.dashboard.viewers", "ROLE_SUPPORT");
  }

  private static String basic(String user) {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":pw").getBytes(UTF_8));
  }

  @Test
  void itIsOffUnlessAskedFor() throws Exception {
    properties.remove("delayq.dashboard.enabled");
    start(Users.class, Careless.class);

    assertThat(get("/delayq/", AUTHORIZATION, basic("admin")).statusCode()).isEqualTo(404);
  }

  @Test
  void withNoSecurityFiltersTheStartFails() {
    properties.merge(
        "spring.autoconfigure.exclude",
        String.join(
            ",",
            "",
            "org.springframework.boot.autoconfigure.security.servlet.SecurityAutoConfiguration",
            "org.springframework.boot.actuate.autoconfigure.security.servlet.ManagementWebSecurityAutoConfiguration",
            "org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration",
            "org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration"),
        (some, more) -> some + "" + more);

    assertThat(failureOfStarting()).contains("needs a servlet application with Spring Security");
  }

  @Test
  void aCarelessApplicationStillLetsInOnlyItsRolesAndNoOtherSite() throws Exception {
    start(Users.class, Careless.class);
    String job = "{\"id\": \"a\"}";

    assertThat(get("/delayq/").statusCode()).isEqualTo(401);
    assertThat(get(JOBS).statusCode()).isEqualTo(401);
    assertThat(get(JOBS, AUTHORIZATION, basic("customer")).statusCode()).isEqualTo(403);
    assertThat(get(JOBS, AUTHORIZATION, basic("support")).statusCode()).isEqualTo(200);
    assertThat(send("POST", JOBS, job, AUTHORIZATION, basic("support")).statusCode())
        .isEqualTo(403);
    assertThat(
            send("POST", JOBS, job, AUTHORIZATION, basic("admin"), "Origin", "http://other.example")
                .body())
        .contains("foreign_origin");
    assertThat(
            send(
                    "PUT",
                    JOBS + "/a",
                    job,
                    AUTHORIZATION,
                    basic("admin"),
                    "Content-Type",
                    "application/x-www-form-urlencoded")
                .body())
        .contains("application/json");
    assertThat(bean(DelayQ.class).find("orders", "a")).isEmpty();
    assertThat(send("POST", JOBS, job, AUTHORIZATION, basic("admin")).statusCode()).isEqualTo(201);
    assertThat(
            send("POST", JOBS, "\"" + "x".repeat(1 << 20), AUTHORIZATION, basic("admin"))
                .statusCode())
        .isEqualTo(400);
  }

  @Test
  void waitsHoldNoThreadAndEndWithTheApplication() throws Exception {
    properties.put("server.tomcat.threads.max", 2);
    properties.put("server.tomcat.threads.min-spare", 1);
    ConfigurableApplicationContext application = start(Users.class, Careless.class, Arrivals.class);
    bean(Jobs.class).enqueue(NewJob.on("orders").id("a"));
    HttpRequest waiting =
        HttpRequest.newBuilder(URI.create(base() + JOBS + "/a?wait=60s"))
            .header(AUTHORIZATION, basic("admin"))
            .build();
    HttpClient client = HttpClient.newHttpClient();

    List<CompletableFuture<HttpResponse<String>>> replies =
        Stream.generate(() -> client.sendAsync(waiting, HttpResponse.BodyHandlers.ofString()))
            .limit(6)
            .toList();
    assertThat(bean(Arrivals.class).all.await(50, TimeUnit.SECONDS)).isTrue();
    application.close();

    assertThat(replies).allSatisfy(reply -> assertThat(reply.get().body()).contains("\"ready\""));
  }

  static class Arrivals implements DashboardAccess {
    final CountDownLatch all = new CountDownLatch(6);

    @Override
    public Set<Role> roles(Authentication user) {
      all.countDown();
      return Set.of(Role.VIEWER);
    }
  }

  static class OwnTopic implements DashboardAccess {
    @Override
    public Set<Role> roles(Authentication user) {
      return Set.of(Role.ADMIN);
    }

    @Override
    public Scope scope(Authentication user) {
      return Scope.everything().topics(List.of(user.getName()));
    }
  }

  @Test
  void anApplicationMayGiveItsUsersScopes() throws Exception {
    start(Users.class, Careless.class, OwnTopic.class);

    assertThat(get("/delayq/v1/topics/customer", AUTHORIZATION, basic("customer")).statusCode())
        .isEqualTo(200);
    assertThat(get(JOBS, AUTHORIZATION, basic("customer")).statusCode()).isEqualTo(403);
  }

  @Test
  void anOperatorSignsInThroughTheApplicationsFormAndCancelsAJob() throws Exception {
    properties.put("server.servlet.context-path", "/shop");
    properties.put("delayq.dashboard.path", "/ops/jobs/");
    start(Users.class);
    bean(Jobs.class).enqueue(NewJob.on("orders").id("order-42").after(Duration.ofHours(1)));
    String root = base() + "/shop/ops/jobs";

    try (Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
      Browser browser =
          playwright
              .chromium()
              .launch(
                  new BrowserType.LaunchOptions()
                      .setExecutablePath(Chromium.program())
                      .setArgs(List.of("--no-proxy-server")));
      Page page = browser.newPage();
      page.setDefaultTimeout((double) PATIENCE.toMillis());
      page.navigate(root);
      page.getByLabel("Username").fill("admin");
      page.getByLabel("Password").fill("pw");
      named(page, AriaRole.BUTTON, "Sign in").click();
      named(page, AriaRole.LINK, "Jobs").click();
      named(page, AriaRole.LINK, "order-42").click();

      assertThat(page.request().post(root + "/v1/topics/orders/jobs/order-42/cancel").status())
          .as("with the session's cookie, and no CSRF token")
          .isEqualTo(403);
      named(page, AriaRole.BUTTON, "Cancel").click();
      page.getByRole(AriaRole.DIALOG).locator("button.danger").click();
      assertThat(finished("orders", "order-42").changedBy()).contains("admin");

      page.context().clearCookies();
      page.getByLabel("Username").waitFor();
    }
  }

  private static Locator named(Page page, AriaRole role, String name) {
    return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  /** Signs a user in as most hand-written JWT filters do: for one dispatch, and saved nowhere. */
  static class OwnFilter {
    @Bean
    SecurityFilterChain chain(HttpSecurity http) throws Exception {
      OncePerRequestFilter byHeader =
          new OncePerRequestFilter() {
            @Override
            protected void doFilterInternal(
                HttpServletRequest request, HttpServletResponse response, FilterChain rest)
                throws ServletException, IOException {
              if ("Bearer good".equals(request.getHeader(AUTHORIZATION))) {
                SecurityContextHolder.getContext()
                    .setAuthentication(new TestingAuthenticationToken("ann", "", "ROLE_SUPPORT"));
              }
              rest.doFilter(request, response);
            }
          };
      return http.authorizeHttpRequests(all -> all.anyRequest().authenticated())
          .addFilterBefore(byHeader, UsernamePasswordAuthenticationFilter.class)
          .build();
    }
  }

  @Test
  void aUserFromTheApplicationsOwnFilterGetsTheReply() throws Exception {
    start(Users.class, OwnFilter.class);

    assertThat(get(JOBS, AUTHORIZATION, "Bearer good").statusCode()).isEqualTo(200);
    assertThat(get(JOBS).statusCode()).isEqualTo(403);
  }
}
