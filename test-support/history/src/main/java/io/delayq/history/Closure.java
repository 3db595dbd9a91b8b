package io.delayq.history;

/** The time in which a window is closed, by the store's clock in epoch milliseconds. */
public record Closure(long from, long until) {}
