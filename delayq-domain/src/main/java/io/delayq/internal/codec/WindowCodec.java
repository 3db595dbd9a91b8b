package io.delayq.internal.codec;

import io.delayq.job.Window;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The stored form of a window. */
final class WindowCodec {
  private static final int ZONE = 1;
  private static final int DAYS = 2;
  private static final int FROM = 3;
  private static final int TO = 4;

  private WindowCodec() {}

  static @Nullable FieldWriter encode(@Nullable Window window) {
    return window == null
        ? null
        : new FieldWriter()
            .text(ZONE, window.zone().getId())
            .text(DAYS, window.days())
            .numberUnlessZero(FROM, window.from().toSecondOfDay())
            .numberUnlessZero(TO, window.to().toSecondOfDay());
  }

  static Window decode(Fields fields) {
    return Window.in(ZoneId.of(fields.require(ZONE).asText()))
        .days(fields.require(DAYS).asText())
        .from(LocalTime.ofSecondOfDay(fields.number(FROM)))
        .to(LocalTime.ofSecondOfDay(fields.number(TO)));
  }
}
