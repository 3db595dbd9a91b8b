// Reads a time as people type it. The server judges delays and dates; times of day are local.
import { invalid } from './form-values.js';
import { ZONE, now } from './time.js';

/** What no duration has: the parts of a date, a month's name, or an epoch's many digits. */
const DATE =
  /^\d{4}[-/]|^\d+([-/.])\d+\1\d|^\d{8}T|^\d{9,}$|^\/Date|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const ENDS_WITHOUT_A_ZONE = /(^|[ T])\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?$/i;
const TIME_OF_DAY = /^(?:(today|tomorrow),? )?(?:at )?(\d\d?)(?:[:.](\d\d))? ?(?:([ap])\.?m\.?)?$/i;

/**
 * The API's field for it.
 *
 * @param {string} [typed]
 * @returns {{ delay?: string, runAt?: string }}
 */
export function timeOf(typed = '') {
  const text = typed.trim().replace(/\s+/g, ' ');
  if (/^(now)?$/i.test(text)) return { delay: '0s' };
  if (DATE.test(text)) return { runAt: ENDS_WITHOUT_A_ZONE.test(text) ? `${text} ${ZONE}` : text };
  const [, day, hour, minute, half] = text.match(TIME_OF_DAY) ?? [];
  if (minute ?? half) return { runAt: nextAt(text, day, Number(hour), Number(minute ?? 0), half) };
  if (/^[\d.,]*[1-9][\d.,]*$/.test(text)) {
    throw invalid('when', `"${text}" needs a unit, as in 30m or 2h; a time of day is written like 9:00`);
  }
  return { delay: text.replace(/^(in |\+)/i, '') };
}

/**
 * @param {string} text
 * @param {string | undefined} day with none, the next on which that time comes
 * @param {number} hour
 * @param {number} minute
 * @param {string | undefined} half of the day: a or p
 */
function nextAt(text, day, hour, minute, half) {
  if (minute > 59 || hour > (half ? 12 : 23)) throw invalid('when', `"${text}" is not a time of day`);
  const hours = half ? (hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hour;
  const date = new Date(now());
  const hasPassed = hours * 60 + minute <= date.getHours() * 60 + date.getMinutes();
  if (day ? day.toLowerCase() === 'tomorrow' : hasPassed) date.setDate(date.getDate() + 1);
  // As text, so that the server can refuse a time that the clocks skip or repeat.
  return `${localOf(date).slice(0, 10)} ${twoDigits(hours)}:${twoDigits(minute)} ${ZONE}`;
}

/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, '0');

/**
 * The value of a picker.
 *
 * @param {Date} date
 */
export const localOf = (date) =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
