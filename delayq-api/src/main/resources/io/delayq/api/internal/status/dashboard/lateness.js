/** @import { Topic } from './wire.js' */

const LATE_AFTER_MS = 1000;

/**
 * As it was when counted: the job may have run since. Zero if it was on time.
 *
 * @type {(topic: Topic, countedAt: string) => number}
 */
export function latenessOf({ oldestReadyAt }, countedAt) {
  const ms = oldestReadyAt ? Date.parse(countedAt) - Date.parse(oldestReadyAt) : 0;
  return ms > LATE_AFTER_MS ? ms : 0;
}
