package io.delayq.store;

/** The arguments of one {@link Rows#replace}. */
public record Replacement(Version expected, StoredJob job) {}
