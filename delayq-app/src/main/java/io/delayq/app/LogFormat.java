package io.delayq.app;

/** The forms that the log can take. */
enum LogFormat {
  TEXT,
  JSON
}
