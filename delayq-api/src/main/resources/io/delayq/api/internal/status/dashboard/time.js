// Times are told by the store's clock, since that decides what is due.
import { html } from './preact.js';

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
  ['s', 1],
];
const DATE = { weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' };
const TIME = { hour: '2-digit', minute: '2-digit', second: '2-digit', timeZoneName: 'short' };
export const EXACT_PARTS = { ...DATE, ...TIME };
const EXACT = new Intl.DateTimeFormat(undefined, EXACT_PARTS);

export const ZONE = EXACT.resolvedOptions().timeZone;

let storeIsAheadMs = 0;

export function setStoreTime(instant) {
  storeIsAheadMs = Date.parse(instant) - Date.now();
}

export const now = () => Date.now() + storeIsAheadMs;
export const msSince = (instant) => now() - Date.parse(instant);
export const exact = (instant) => EXACT.format(new Date(instant));

/** Such as "3 h 20 min", or "3 h" if the rest is zero. */
export function span(ms, parts = 2) {
  const unitsFor = (seconds) => {
    const first = UNITS.findIndex(([, size]) => seconds >= size || size === 1);
    return UNITS.slice(first, first + parts);
  };
  const [, finest] = unitsFor(Math.abs(ms) / 1000).at(-1);
  let seconds = Math.round(Math.abs(ms) / 1000 / finest) * finest;
  const words = unitsFor(seconds).map(([unit, size]) => {
    const count = Math.floor(seconds / size);
    seconds -= count * size;
    return `${count} ${unit}`;
  });
  return words.join(' ').replace(/( 0 \w+)+$/, '');
}

export function relative(instant, parts) {
  const ms = msSince(instant);
  if (Math.abs(ms) < 500) return 'now';
  return ms < 0 ? `in ${span(ms, parts)}` : `${span(ms, parts)} ago`;
}

/** A relative time, or other words for it, with the exact instant at hand. */
export const Time = ({ at, parts, children }) =>
  html`<time datetime=${at} title=${`${exact(at)}\n${at}`}>${children ?? relative(at, parts)}</time>`;
