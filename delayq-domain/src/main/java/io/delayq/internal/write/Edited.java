package io.delayq.internal.write;

import io.delayq.internal.rules.JobView;
import io.delayq.job.Edit;
import io.delayq.job.Job;
import java.util.Optional;

/** The answer to a cancel, a move, a retry or a delete. */
public record Edited(boolean applied, Optional<Job> job, boolean wasRunning) implements Edit {
  static final Edited NO_JOB = new Edited(false, Optional.empty(), false);

  static Edited erased(JobView job) {
    return new Edited(true, Optional.empty(), job.status().lane().isLeased());
  }
}
