package io.delayq.http.internal.api;

import static java.util.Objects.requireNonNull;

import io.delayq.http.internal.metrics.Metrics;
import io.delayq.http.internal.metrics.Step;
import io.delayq.internal.text.Numbers;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the API listens, what it serves, and to whom. Immutable. */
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

  final String host;
  final int port;
  Classic classic = Classic.ON;
  List<Token> tokens = List.of();
  Predicate<String> isOwnName = name -> false;
  @Nullable ServerCertificate certificate;
  Supplier<String> metrics = () -> "";
  Supplier<List<Step>> recent = List::of;
  String version = "unknown";
  Capacity capacity = Capacity.ofHeap(Runtime.getRuntime().maxMemory());

  private ApiOptions(String host, int port) {
    this.host = host;
    this.port = port;
  }

  /**
   * Listens here.
   *
   * @param host a name or an address of this machine
   * @param port 0 for any free port
   */
  public static ApiOptions on(String host, int port) {
    return new ApiOptions(requireNonNull(host), Numbers.requireBetween("port", port, 0, 65_535));
  }

  /** Serves the classic interface to these callers. */
  public ApiOptions classic(Classic classic) {
    return with(copy -> copy.classic = requireNonNull(classic));
  }

  /** Asks callers for one of these tokens. With none, whoever reaches the server may do all. */
  public ApiOptions tokens(List<Token> tokens) {
    return with(copy -> copy.tokens = List.copyOf(tokens));
  }

  /**
   * Which lower-case names a request's {@code Host} may have where there are no tokens, besides
   * those of loopback.
   */
  public ApiOptions ownNames(Predicate<String> isOwnName) {
    return with(copy -> copy.isOwnName = requireNonNull(isOwnName));
  }

  /** Serves HTTPS, and no plain HTTP. */
  public ApiOptions tls(ServerCertificate certificate) {
    return with(copy -> copy.certificate = requireNonNull(certificate));
  }

  /** Answers {@code /metrics} with this text, in Prometheus's format. The supplier may block. */
  public ApiOptions metrics(Supplier<String> metrics) {
    return with(copy -> copy.metrics = requireNonNull(metrics));
  }

  /**
   * Shows these steps, which {@link Metrics#recent} gives, in {@code /v1/node}. The supplier must
   * not block.
   */
  public ApiOptions recent(Supplier<List<Step>> recent) {
    return with(copy -> copy.recent = requireNonNull(recent));
  }

  /** Shows this as the server's version in {@code /v1/node}. */
  public ApiOptions version(String version) {
    return with(copy -> copy.version = requireNonNull(version));
  }

  ApiOptions capacity(Capacity capacity) {
    return with(copy -> copy.capacity = capacity);
  }

  private ApiOptions with(Consumer<ApiOptions> change) {
    ApiOptions copy = new ApiOptions(host, port);
    copy.classic = classic;
    copy.tokens = tokens;
    copy.isOwnName = isOwnName;
    copy.certificate = certificate;
    copy.metrics = metrics;
    copy.recent = recent;
    copy.version = version;
    copy.capacity = capacity;
    change.accept(copy);
    return copy;
  }
}
