// Limits, windows and retry policies in words.
/** @import { Retry, Window } from './wire.js' */
import { number } from './words.js';

/** @param {{ concurrency?: number, rate?: string }} [limits] */
export const limitsOf = ({ concurrency, rate } = {}) =>
  [concurrency && `${number(concurrency)} at once`, rate].filter(Boolean).join(', ');

/** @param {Window} window */
export const hours = ({ days, from, to, zone }) =>
  `${days === '*' ? 'every day' : days}, ${from} to ${to}, ${zone}`;

/** @param {Retry} retry */
export const policy = ({ delays, maxAttempts, backoff, initial, max }) =>
  delays
    ? `after ${delays.join(', ')}`
    : `up to ${maxAttempts} attempts, ${backoff} from ${initial} to ${max}`;
