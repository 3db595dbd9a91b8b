package io.delayq.api.internal.auth;

import io.delayq.access.Role;

/** Who may call a route, once tokens are set. */
public enum Access {
  /** Needs no token, since it shows and changes nothing of the jobs. */
  PUBLIC,
  /** As public, for a browser: links and bookmarks may carry any query, which is passed over. */
  PAGE,
  /** Needs no token, since its callers cannot send one. Web pages are kept out. */
  TOKENLESS,
  READ,
  PRODUCE,
  WORK,
  ADMINISTER,
  /** For an admin with no scope, since it reaches beyond any. */
  ADMINISTER_ALL;

  public boolean needsToken() {
    return this != PUBLIC && this != PAGE && this != TOKENLESS;
  }

  public boolean admits(Role role) {
    return switch (this) {
      case PUBLIC, PAGE, TOKENLESS, READ -> true;
      case PRODUCE -> role == Role.ADMIN || role == Role.PRODUCER;
      case WORK -> role == Role.ADMIN || role == Role.WORKER;
      case ADMINISTER, ADMINISTER_ALL -> role == Role.ADMIN;
    };
  }
}
