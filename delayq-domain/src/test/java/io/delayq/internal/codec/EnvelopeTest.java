package io.delayq.internal.codec;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delayq.job.Delivery;
import io.delayq.job.NewJob;
import io.delayq.job.Priority;
import io.delayq.retry.RetryPolicy;
import io.delayq.store.Bytes;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class EnvelopeTest {
  private final Envelope full =
      Envelope.of(
          NewJob.on("t")
              .delivery(
                  Delivery.to("http://a/b")
                      .method(Delivery.Method.DELETE)
                      .signingKey("shop")
                      .passrule(Map.of("k", "")))
              .header("X-A", "é")
              .body(new byte[1])
              .priority(Priority.HIGH)
              .timeout(ofSeconds(1))
              .retry(RetryPolicy.ofDelays(List.of(Duration.ZERO, ofDays(9))).jitter(0.1))
              .expiresAt(Instant.EPOCH),
          new UUID(-1, 0));

  @Test
  void everyFieldIsReadBack() {
    assertThat(Envelope.decode(full.encode())).isEqualTo(full);
  }

  @Test
  void aReplaceOutdatesDebouncedCallsAndHasNoFirstCall() {
    When read = Envelope.decode(full.replacingCalls(7).encode()).when();

    assertThat(full.when().outdatesCalls()).isFalse();
    assertThat(read.outdatesCalls()).isTrue();
    assertThat(read.firstCallAt()).isZero();
  }

  @Test
  void aNodeOfFormatOneLeavesAloneOnlyAJobWhoseWorkerItWouldGiveAnEncodedId() {
    NewJob job = NewJob.on("t").id("orders/42");
    Envelope forAWorker = Envelope.of(job, new UUID(1, 2));

    assertThat(Envelope.decode(forAWorker.encode())).isEqualTo(forAWorker);
    assertThatThrownBy(() -> Fields.decode(forAWorker.withoutExpiry().encode(), 1, all -> all))
        .isInstanceOfSatisfying(UnreadableException.class, e -> assertThat(e.isNewer()).isTrue());
    assertThat(List.of(job.url("http://a"), job.id("orders-42")))
        .extracting(other -> Envelope.of(other, new UUID(1, 2)).encode().array()[0])
        .containsOnly((byte) 1);
  }

  @Test
  void aFieldThatALaterReleaseAddedIsPassedOver() {
    byte[] known = full.encode().array();
    byte[] longer =
        ByteBuffer.allocate(known.length + 4).put(known).put(new byte[] {99, 2, 7, 7}).array();

    assertThat(Envelope.decode(Bytes.wrap(longer))).isEqualTo(full);
  }

  @Test
  void aChoiceThatALaterReleaseAddedIsNoDamage() {
    int methodTag = 10;
    byte[] known = full.encode().array();
    byte[] later =
        ByteBuffer.allocate(known.length + 3)
            .put(known[0])
            .put(new byte[] {(byte) methodTag, 1, 9})
            .put(known, 1, known.length - 1)
            .array();

    assertThatThrownBy(() -> Envelope.decode(Bytes.wrap(later)))
        .isInstanceOfSatisfying(UnreadableException.class, e -> assertThat(e.isNewer()).isTrue());
  }

  @Test
  void damagedBytesGiveAnEnvelopeOrSayThatTheyAreUnreadable() {
    Random random = new Random(1);
    int unreadable = 0;
    for (int round = 0; round < 20_000; round++) {
      byte[] bytes = full.encode().array();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        Envelope.decode(Bytes.wrap(Arrays.copyOf(bytes, bytes.length - random.nextInt(2))));
      } catch (UnreadableException expected) {
        unreadable++;
      }
    }

    assertThat(unreadable).isBetween(1000, 19_000);
  }
}
