package io.delayq.job;

/**
 * How far a batch has come. The last three add up to the first once all its jobs are finished.
 *
 * @param cancelled includes the jobs that were erased or replaced before they had finished
 */
public record BatchCounts(int total, int done, int dead, int cancelled) {}
