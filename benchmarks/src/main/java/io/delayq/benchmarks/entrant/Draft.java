package io.delayq.benchmarks.entrant;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A job to enqueue, in no queue's terms.
 *
 * @param id a UUID, or null to leave the id to the queue
 */
public record Draft(@Nullable String id, Instant due, String payload) {}
