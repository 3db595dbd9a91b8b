package io.delayq.internal.codec;

import io.delayq.internal.text.Texts;
import io.delayq.job.Attempt;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/**
 * One entry of a job's history.
 *
 * @param token the lease under which it ran, by which a repeated report is recognised
 */
public record EndedAttempt(
    int number,
    Attempt.Ending ending,
    long token,
    Optional<Instant> startedAt,
    Optional<Duration> duration,
    Optional<String> node,
    OptionalInt httpStatus,
    Optional<String> reply,
    Optional<String> error)
    implements Attempt {

  /** How the error begins that goes on to quote a reply. */
  public static final String PASSRULE_NOT_MET = "passrule not met";

  private static final int ABRIDGED_BYTES = 256;

  private static final int NUMBER = 1;
  private static final int ENDING = 2;
  private static final int TOKEN = 3;
  private static final int STARTED_AT = 4;
  private static final int DURATION = 5;
  private static final int NODE = 6;
  private static final int HTTP_STATUS = 7;
  private static final int REPLY = 8;
  private static final int ERROR = 9;
  private static final List<Attempt.Ending> ENDINGS =
      List.of(Attempt.Ending.DONE, Attempt.Ending.FAILED, Attempt.Ending.LEASE_LOST);

  static EndedAttempt lost(int number) {
    return unreported(
        number, Attempt.Ending.LEASE_LOST, "the lease ended with no word from its holder");
  }

  static EndedAttempt timedOut(int number) {
    return unreported(number, Attempt.Ending.FAILED, "timed out with no word from its worker");
  }

  private static EndedAttempt unreported(int number, Attempt.Ending ending, String error) {
    return new EndedAttempt(
        number,
        ending,
        0,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        OptionalInt.empty(),
        Optional.empty(),
        Optional.of(error));
  }

  EndedAttempt withoutToken() {
    return new EndedAttempt(number, ending, 0, startedAt, duration, node, httpStatus, reply, error);
  }

  /** With no reply, and with its error as the function gives it. */
  public EndedAttempt redacted(UnaryOperator<String> shown) {
    return new EndedAttempt(
        number,
        ending,
        token,
        startedAt,
        duration,
        node,
        httpStatus,
        Optional.empty(),
        error.map(shown));
  }

  EndedAttempt abridged() {
    return new EndedAttempt(
        number,
        ending,
        token,
        startedAt,
        duration,
        node,
        httpStatus,
        reply.map(text -> Texts.bounded(text, ABRIDGED_BYTES)),
        error.map(text -> Texts.bounded(text, ABRIDGED_BYTES)));
  }

  FieldWriter encode() {
    return new FieldWriter()
        .number(NUMBER, number)
        .numberUnlessZero(ENDING, ENDINGS.indexOf(ending))
        .numberUnlessZero(TOKEN, token)
        .instant(STARTED_AT, startedAt.orElse(null))
        .duration(DURATION, duration.orElse(null))
        .text(NODE, node.orElse(null))
        .numberUnlessZero(HTTP_STATUS, httpStatus.orElse(0))
        .text(REPLY, reply.orElse(null))
        .text(ERROR, error.orElse(null));
  }

  static EndedAttempt decode(Fields fields) {
    int status = fields.count(HTTP_STATUS);
    return new EndedAttempt(
        fields.count(NUMBER),
        fields.choice(ENDING, ENDINGS),
        fields.number(TOKEN),
        Optional.ofNullable(fields.instant(STARTED_AT)),
        Optional.ofNullable(fields.duration(DURATION)),
        Optional.ofNullable(fields.text(NODE)),
        status == 0 ? OptionalInt.empty() : OptionalInt.of(status),
        Optional.ofNullable(fields.text(REPLY)),
        Optional.ofNullable(fields.text(ERROR)));
  }
}
