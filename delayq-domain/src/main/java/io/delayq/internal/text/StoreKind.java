package io.delayq.internal.text;

import io.delayq.input.InvalidInputException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of store, and the URLs that name each. */
public enum StoreKind {
  SQLITE("sqlite: jdbc:sqlite:"),
  POSTGRES("postgres:// postgresql:// jdbc:postgresql:"),
  MYSQL("mysql:// jdbc:mysql:// mariadb:// jdbc:mariadb://"),
  ORACLE("jdbc:oracle:thin:"),
  REDIS(
      "redis:// rediss:// redis+cluster:// rediss+cluster:// redis+sentinel:// rediss+sentinel://"),
  MEMORY("memory:");

  /** What other clients add to a scheme: {@code mysql2}, {@code +psycopg}, {@code :replication}. */
  private static final Pattern CLIENTS =
      Pattern.compile(
          "^((?:jdbc:)?(?:postgres|postgresql|mysql|mariadb))"
              + "(?:2|\\+(?!srv)\\w+|:(?:replication|loadbalance|sequential|failover))(?=://)");

  /** Only what is surely a scheme is shown: the start of {@code app:secret@db} is not. */
  private static final Pattern SHOWABLE = Pattern.compile("(jdbc:)?[\\w+.-]+:(//|(?=[^@]*$))");

  private final String schemes;

  StoreKind(String schemes) {
    this.schemes = schemes;
  }

  public boolean matches(String url) {
    return Stream.of(schemes.split(" "))
        .anyMatch(CLIENTS.matcher(url).replaceFirst("$1")::startsWith);
  }

  public static StoreKind of(String url) {
    return Stream.of(values())
        .filter(kind -> kind.matches(url))
        .findFirst()
        .orElseThrow(() -> unknown(url));
  }

  private static InvalidInputException unknown(String url) {
    Matcher scheme = SHOWABLE.matcher(url);
    String fault =
        scheme.lookingAt()
            ? "has the unknown scheme " + Texts.quote(scheme.group())
            : "has no scheme";
    List<String> known = Stream.of(values()).map(kind -> kind.schemes).toList();
    return new InvalidInputException(
        "store", fault + "; its URL must start with one of " + String.join(" ", known));
  }
}
