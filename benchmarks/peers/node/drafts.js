// @ts-check
// Makes a trial's jobs, as Drafts.java and Payloads.java do.
import { randomUUID } from "node:crypto";

export const HOUR = 3_600_000;
const PAYLOAD_BYTES = 100;

/**
 * A job to enqueue, in no queue's terms.
 * @typedef {object} Draft
 * @property {string | undefined} id A UUID, or nothing to leave the id to the queue.
 * @property {number} due In epoch milliseconds.
 * @property {string} text Starts with the job's number.
 */

/**
 * @param {boolean} ownIds Whether each job has a random id from its caller.
 * @param {boolean} shuffled Whether due times are random, and so not in the order of insertion.
 * @returns {(delay: number, now: number, number: number) => Draft}
 */
export function drafts(ownIds, shuffled) {
  return (delay, now, number) => ({
    id: ownIds ? randomUUID() : undefined,
    due: now + delay + (shuffled ? Math.floor(Math.random() * (delay || -HOUR)) : 0),
    text: String(number).padEnd(PAYLOAD_BYTES),
  });
}
