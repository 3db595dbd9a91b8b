package io.delayq.internal.rules;

import io.delayq.job.Enqueued;
import io.delayq.job.Job;

/** The answer to an enqueue or a replace. */
public record Receipt(Job job, boolean created) implements Enqueued {}
