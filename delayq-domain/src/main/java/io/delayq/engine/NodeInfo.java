package io.delayq.engine;

import java.time.Instant;
import java.util.List;

/** A node as it last described itself. DelayQ implements this; it may gain methods. */
public interface NodeInfo {
  /** Its name, which need not be unique. */
  String name();

  /** Its release. */
  String version();

  /** When it started. */
  Instant startedAt();

  /** When it last said that it was alive. */
  Instant seenAt();

  /** The topics that it has handlers for. */
  List<String> topics();

  /** Whether it calls jobs' URLs. */
  boolean delivers();
}
