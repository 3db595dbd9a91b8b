package io.delayq.http.internal;

import io.delayq.DelayQBuilder;
import io.delayq.api.internal.auth.Token;
import io.delayq.api.internal.clock.TestClock;
import io.delayq.api.internal.metrics.Metrics;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * A metered server with one configured token, whose secret is {@link #ROOT}, on a clock that runs.
 */
abstract class TokenFixture extends ApiFixture {
  static final String ROOT = "root";
  static final String TOKENS = "/v1/tokens";

  final AtomicLong metricsNanos = new AtomicLong();
  final Metrics metrics = new Metrics(metricsNanos::get);

  @Override
  DelayQBuilder builder() {
    return super.builder().listener(metrics.listener());
  }

  @Override
  InstantSource storeClock() {
    return InstantSource.system();
  }

  @BeforeEach
  void requireTokens() {
    restart(
        options ->
            options
                .tokens(List.of(Token.parse("admin:" + ROOT)))
                .metrics(metrics.scraper(delayq))
                .recent(metrics::recent)
                .testClock(new TestClock()));
    eventually().until(delayq::isReady);
  }

  @AfterEach
  void closeMetrics() {
    metrics.close();
  }

  /** Stores an admin's token with these further fields, and returns its secret. */
  String admin(String name, String fields) {
    return token("'name':'" + name + "','role':'admin'," + fields);
  }

  String token(String fields) {
    return sendAs(ROOT, "POST", TOKENS, "{" + fields + "}").json(201).get("secret").asText();
  }

  Answer getAs(String secret, String target) {
    return sendAs(secret, "GET", target, "");
  }

  /** On a busy machine, a shared reading can outlast the call that began it. */
  Answer readingAs(String secret, String target) {
    return eventually()
        .until(
            () -> getAs(secret, target),
            answer ->
                answer.response().body().matches("(?s).*(countedAt|delayq_census_age_seconds).*"));
  }
}
