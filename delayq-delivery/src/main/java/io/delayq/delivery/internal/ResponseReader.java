package io.delayq.delivery.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delayq.handler.Outcome;
import io.delayq.internal.codec.EndedAttempt;
import io.delayq.internal.text.Bounds;
import io.delayq.internal.text.Texts;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A reply as far as it has been read, and what it means for the job. */
final class ResponseReader {
  static final String TOO_LARGE = "the reply is larger than 1 MiB";

  private static final int MAX_READ = 1024 * 1024;

  /**
   * More than the history keeps, even at 4 bytes a character, so that the text is marked as cut,
   * and a cut credential found.
   */
  private static final int MAX_KEPT = 4 * (Bounds.MAX_TEXT_BYTES + SecretMasker.LOOKAHEAD);

  private final HttpClientResponse response;
  private final int status;
  private final Map<String, String> passrule;
  private final SecretMasker masker;
  private final Buffer body = Buffer.buffer(0);
  private long bytesRead;

  ResponseReader(HttpClientResponse response, Map<String, String> passrule, SecretMasker masker) {
    this.response = response;
    this.status = response.statusCode();
    this.passrule = passrule;
    this.masker = masker;
  }

  /** Takes the next part of the body, and says whether to read on. */
  boolean add(Buffer chunk) {
    int room = (bodyDecides() ? MAX_READ : MAX_KEPT) - body.length();
    body.appendBuffer(chunk, 0, Math.min(room, chunk.length()));
    bytesRead += chunk.length();
    return bytesRead <= MAX_READ;
  }

  /** The outcome once the whole reply has been read. */
  Outcome outcome() {
    return recorded(bodyDecides() ? byPassrule() : byStatus());
  }

  /** The outcome when no more of the reply will be read, for the reason given. */
  Outcome outcomeIfCutShort(String why) {
    return recorded(bodyDecides() ? failsPassrule(why) : byStatus());
  }

  private boolean bodyDecides() {
    return status / 100 == 2 && !passrule.isEmpty();
  }

  private Outcome byStatus() {
    if (status / 100 == 2) {
      return Outcome.done();
    }
    String error = "HTTP " + status;
    String location = response.getHeader(HttpHeaders.LOCATION);
    if (status / 100 == 3 && location != null) {
      return failed(
          error + ", a redirect that is not followed, to " + Texts.oneLine(kept(location)));
    }
    return status == 410 ? Outcome.failedForGood(error) : failed(error);
  }

  private Outcome byPassrule() {
    try {
      byte[] content = content(MAX_READ);
      if (content.length > MAX_READ) {
        return failsPassrule(TOO_LARGE);
      }
      // JSON is UTF-8 by its own standard, whatever label a server puts on it by default.
      return Passrule.mismatch(passrule, text(content), masker)
          .filter(
              why -> Passrule.mismatch(passrule, new String(content, UTF_8), masker).isPresent())
          .map(this::failsPassrule)
          .orElse(Outcome.done());
    } catch (IOException unreadable) {
      return failsPassrule(String.valueOf(unreadable.getMessage()));
    }
  }

  private Outcome failsPassrule(String why) {
    return failed(EndedAttempt.PASSRULE_NOT_MET + ": " + why);
  }

  private Outcome failed(String error) {
    return Outcome.failed(error).waitingAtLeast(RetryAfter.of(response.headers()));
  }

  private Outcome recorded(Outcome outcome) {
    return status > 0 ? outcome.withReply(status, keptBody()) : outcome;
  }

  private String keptBody() {
    try {
      return body.length() == 0 ? "" : kept(text(content(MAX_KEPT)));
    } catch (IOException unreadable) {
      return "";
    }
  }

  private String kept(String text) {
    return masker.masked(text, Bounds.MAX_TEXT_BYTES);
  }

  private byte[] content(int maxBytes) throws IOException {
    List<String> encodings = response.headers().getAll(HttpHeaders.CONTENT_ENCODING);
    return encodings.isEmpty()
        ? body.getBytes(0, Math.min(maxBytes, body.length()))
        : ContentEncodings.unpack(body.getBytes(), encodings, maxBytes);
  }

  private String text(byte[] content) throws IOException {
    return ResponseText.of(content, response.getHeader(HttpHeaders.CONTENT_TYPE));
  }
}
