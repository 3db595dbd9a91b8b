package io.delayq.http.internal.metrics;

import io.delayq.topic.Topic;
import java.time.Instant;
import java.util.List;

/**
 * One reading of all topics.
 *
 * @param storeTime when it began, by the store's clock
 * @param began the same by the node's monotonic clock
 */
record Census(List<Topic> topics, Instant storeTime, long began) {}
