package io.delayq.api.internal.http;

import io.delayq.ClosedException;
import io.delayq.access.OutOfScopeException;
import io.delayq.api.internal.json.JsonOutput;
import io.delayq.api.internal.json.UnreadableJsonException;
import io.delayq.input.InvalidInputException;
import io.delayq.store.StoreException;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Why a request is refused. It is thrown often and expected, so it has no stack trace. */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(Problem.class);
  private static final String RETRY_AFTER_SECONDS = "1";

  /** Clients branch on these, in lower case, so none may be renamed. */
  public enum Code {
    INVALID_INPUT(400),
    MALFORMED_JSON(400),
    MALFORMED_REQUEST(400),
    UNAUTHORIZED(401),
    FORBIDDEN(403),
    FOREIGN_ORIGIN(403),
    JOB_NOT_FOUND(404),
    SCHEDULE_NOT_FOUND(404),
    ROUTE_NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    REQUEST_TIMEOUT(408),
    JOB_NOT_WAITING(409),
    JOB_FINISHED(409),
    JOB_RUNNING(409),
    JOB_CANCELLED(409),
    LEASE_LOST(409),
    STATE_CHANGED(409),
    BODY_ERASED(409),
    ID_TAKEN(409),
    NAME_TAKEN(409),
    TOO_LARGE(413),
    URI_TOO_LONG(414),
    HEADERS_TOO_LARGE(431),
    INTERNAL_ERROR(500),
    UNAVAILABLE(503);

    public final int status;

    Code(int status) {
      this.status = status;
    }
  }

  private final Code code;
  private final String detail;
  private final @Nullable String field;

  public Problem(Code code, String detail) {
    this(code, detail, null);
  }

  private Problem(Code code, String detail, @Nullable String field) {
    super(detail, null, false, false);
    this.code = code;
    this.detail = detail;
    this.field = field;
  }

  /** Refuses something that was not read to its end, so that its size is unknown. */
  public static Problem over(Code code, String what, int limit) {
    return new Problem(code, what + " is over the limit of " + limit + " bytes");
  }

  public static Problem shuttingDown() {
    return new Problem(Code.UNAVAILABLE, "this node is shutting down");
  }

  public static Problem outOfMemory() {
    return new Problem(Code.UNAVAILABLE, "this node is full of large requests and replies");
  }

  public static Problem hungUp() {
    return new Problem(Code.UNAVAILABLE, "the client has hung up");
  }

  /** What to tell the caller about a failure. One that nobody expected is logged instead. */
  public static Problem of(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return of(failure.getCause());
    }
    if (failure instanceof Problem problem) {
      return problem;
    }
    if (failure instanceof InvalidInputException invalid) {
      Code code = invalid.isTooLarge() ? Code.TOO_LARGE : Code.INVALID_INPUT;
      return new Problem(code, String.valueOf(invalid.getMessage()), invalid.field());
    }
    if (failure instanceof UnreadableJsonException unreadable) {
      Code code = unreadable.isTooLarge() ? Code.TOO_LARGE : Code.MALFORMED_JSON;
      return new Problem(code, String.valueOf(unreadable.getMessage()));
    }
    if (failure instanceof OutOfScopeException) {
      return new Problem(Code.FORBIDDEN, String.valueOf(failure.getMessage()));
    }
    if (failure instanceof StoreException) {
      return new Problem(Code.UNAVAILABLE, String.valueOf(failure.getMessage()));
    }
    if (failure instanceof ClosedException) {
      return shuttingDown();
    }
    LOG.error("A request failed unexpectedly", failure);
    return new Problem(Code.INTERNAL_ERROR, "the server failed; its log has the cause");
  }

  public String detail() {
    return detail;
  }

  /** As RFC 9457 words it. */
  public Reply toReply() {
    return toReply(
            json -> {
              json.text("title", title());
              json.number("status", code.status);
              json.word("code", code);
              json.text("detail", detail);
              Optional.ofNullable(field).ifPresent(name -> json.text("field", name));
            })
        .withHeader("Content-Type", "application/problem+json");
  }

  /** With this problem's status and headers, in other words. */
  public Reply toReply(JsonOutput.Content wording) {
    Reply reply = Reply.json(code.status, wording);
    return switch (code) {
      case UNAVAILABLE -> reply.withHeader("Retry-After", RETRY_AFTER_SECONDS);
      case UNAUTHORIZED -> reply.withHeader("WWW-Authenticate", "Bearer realm=\"DelayQ\"");
      default -> reply;
    };
  }

  private String title() {
    return switch (code.status) {
      case 400 -> "Bad Request";
      case 401 -> "Unauthorized";
      case 403 -> "Forbidden";
      case 404 -> "Not Found";
      case 405 -> "Method Not Allowed";
      case 408 -> "Request Timeout";
      case 409 -> "Conflict";
      case 413 -> "Request Entity Too Large";
      case 414 -> "Request-URI Too Long";
      case 431 -> "Request Header Fields Too Large";
      case 503 -> "Service Unavailable";
      default -> "Internal Server Error";
    };
  }
}
