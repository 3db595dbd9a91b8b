package io.delayq.internal.codec;

import io.delayq.store.JobKey;
import org.jspecify.annotations.Nullable;

/** The stored form of a job's key, where one row names another. */
public final class KeyField {
  private static final int TOPIC = 1;
  private static final int ID = 2;

  private KeyField() {}

  public static @Nullable FieldWriter encode(@Nullable JobKey key) {
    return key == null ? null : new FieldWriter().text(TOPIC, key.topic()).text(ID, key.id());
  }

  public static JobKey decode(Fields fields) {
    return new JobKey(fields.require(TOPIC).asText(), fields.require(ID).asText());
  }
}
