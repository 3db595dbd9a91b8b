package io.delayq.cli.internal.settings;

import io.delayq.input.InvalidInputException;
import io.delayq.internal.text.Durations;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** How a command reaches a server. A shell may hold these beside the server's own variables. */
public final class ClientSettings {
  /** Where the server is. */
  public static final Setting<URI> SERVER =
      Setting.of("server", new ValueType<>("URL", ClientSettings::server), "The server to call.")
          .byDefault("http://127.0.0.1:16996");

  /** Secrets, bare or as the server takes them. */
  public static final Setting<String> TOKEN =
      Setting.of("token", ValueType.text("SECRET"), "A bearer token, if the server asks for one.")
          .secret();

  /** Who may vouch for the server. */
  public static final Setting<List<X509Certificate>> CA_CERT =
      Setting.of("ca-cert", CertificateFile.TYPE, "PEM certificates to trust for an https server.");

  /** How long one call may take. */
  public static final Setting<Duration> REQUEST_TIMEOUT =
      Setting.of(
          "request-timeout",
          ValueType.duration().checkedBy(ClientSettings::requireBounded),
          "How long to wait for each reply. Default: 30s; 90s for claim; 30m for redrive, purge and erasing");

  /** All of the above. */
  public static final List<Setting<?>> ALL = List.of(SERVER, TOKEN, CA_CERT, REQUEST_TIMEOUT);

  private ClientSettings() {}

  /** Whether a variable is a client's, or nearly. Any other may be a server's. */
  public static boolean resembles(String variable) {
    return variables().anyMatch(own -> Typos.isNearMiss(variable, own));
  }

  /** Whether a client reads this variable. */
  public static boolean reads(String variable) {
    return variables().anyMatch(variable::equals);
  }

  private static Stream<String> variables() {
    return ALL.stream().flatMap(Setting::variables);
  }

  /** A refusal does not show the text, which may hold a password. */
  private static URI server(String origin, String text) {
    String bare = text.strip();
    try {
      URI url =
          new URI((bare.contains("://") ? bare : "http://" + bare).replaceFirst("/+$", ""))
              .parseServerAuthority();
      if (url.getRawUserInfo() != null) {
        throw new InvalidInputException(origin, "must hold no user or password; use --token");
      }
      if (url.getHost() != null
          && url.getScheme().matches("(?i)https?")
          && url.getPort() <= 65_535
          && url.getRawQuery() == null
          && url.getRawFragment() == null) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Refused below.
    }
    throw new InvalidInputException(
        origin,
        "must be HOST:PORT or an http or https URL, such as https://example.com/delayq;"
            + " a host's name takes letters, digits, dots and hyphens");
  }

  private static void requireBounded(Duration timeout) {
    if (timeout.isZero() || timeout.compareTo(Duration.ofDays(1)) > 0) {
      throw new InvalidInputException(
          "request-timeout", "is " + Durations.format(timeout) + "; it must be 1ms to 1d");
    }
  }
}
