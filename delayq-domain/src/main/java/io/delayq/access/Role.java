package io.delayq.access;

/** What a token's bearer may do. Every role may read. */
public enum Role {
  /** Does everything. */
  ADMIN,
  /** Enqueues, and manages single jobs. */
  PRODUCER,
  /** Claims and settles jobs. */
  WORKER,
  /** Only reads. */
  VIEWER
}
