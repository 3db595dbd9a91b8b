package io.delayq.job;

/** Names another job, which may have been erased since. */
public record JobRef(String topic, String id) {}
