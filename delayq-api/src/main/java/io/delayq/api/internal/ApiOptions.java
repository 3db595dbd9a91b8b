package io.delayq.api.internal;

import static java.util.Objects.requireNonNull;

import io.delayq.DelayQ;
import io.delayq.access.Scope;
import io.delayq.api.internal.auth.Authenticator;
import io.delayq.api.internal.auth.Token;
import io.delayq.api.internal.clock.TestClock;
import io.delayq.api.internal.metrics.Metrics;
import io.delayq.api.internal.metrics.Step;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the API serves, and to whom. Set these before the {@link Api} is made. */
public final class ApiOptions {
  /** Who may use {@code /delay-q/add}. */
  public enum Classic {
    /** Whoever may enqueue. */
    ON,
    /** Everyone, with no token. */
    OPEN,
    /** Nobody: it is not served. */
    OFF
  }

  Classic classic = Classic.ON;
  List<Token> tokens = List.of();
  Predicate<String> isOwnName = name -> false;
  Function<DelayQ, String> metrics = caller -> "";
  Function<Scope, List<Step>> recent = scope -> List.of();
  boolean strict;
  @Nullable TestClock testClock;
  @Nullable Authenticator authenticator;

  /** Serves the classic interface to these callers. */
  public ApiOptions classic(Classic classic) {
    this.classic = requireNonNull(classic);
    return this;
  }

  /** Refuses what would otherwise be accepted with a warning. */
  public ApiOptions strict(boolean strict) {
    this.strict = strict;
    return this;
  }

  /** Serves {@code /v1/clock}, which moves this clock. The engine must be on its store. */
  public ApiOptions testClock(TestClock clock) {
    this.testClock = requireNonNull(clock);
    return this;
  }

  /**
   * Asks callers for one of these tokens, or a stored one. With none, whoever reaches the server
   * may do all.
   */
  public ApiOptions tokens(List<Token> tokens) {
    this.tokens = List.copyOf(tokens);
    return this;
  }

  /** Leaves it to this, and not to tokens, who may call. */
  public ApiOptions authenticator(Authenticator authenticator) {
    this.authenticator = requireNonNull(authenticator);
    return this;
  }

  /**
   * Which lower-case names a request's {@code Host} may have where there are no tokens, besides
   * those of loopback.
   */
  public ApiOptions ownNames(Predicate<String> isOwnName) {
    this.isOwnName = requireNonNull(isOwnName);
    return this;
  }

  /**
   * Answers {@code /metrics} with the text for a caller's view, in Prometheus's format. The
   * function may block.
   */
  public ApiOptions metrics(Function<DelayQ, String> metrics) {
    this.metrics = requireNonNull(metrics);
    return this;
  }

  /**
   * Shows these steps, which {@link Metrics#recent} gives, in {@code /v1/node}. The function must
   * not block.
   */
  public ApiOptions recent(Function<Scope, List<Step>> recent) {
    this.recent = requireNonNull(recent);
    return this;
  }
}
