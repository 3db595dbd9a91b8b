// A schedule's next instants, whole, in the user's zone and in its own.
import { html } from './preact.js';
import { EXACT_PARTS, Time, exact } from './time.js';

/** @param {{ next: string[], zone?: string }} props */
export function Instants({ next, zone }) {
  if (next.length === 0) return html`<p class="muted">It has no time left.</p>`;
  const there = formatIn(zone);
  /** @param {string} at */
  const elsewhere = (at) => {
    const text = there?.format(new Date(at));
    return text !== exact(at) && html`<span class="muted">${text}</span>`;
  };
  return html`<ol class="instants">${next.map((at) => html`<li><${Time} at=${at}>${exact(at)}<//>${elsewhere(at)}</li>`)}</ol>`;
}

/** @param {string} [zone] */
function formatIn(zone) {
  try {
    const timeZone = zone?.replace(/^(UTC|GMT)(?=[+-])/, '');
    return new Intl.DateTimeFormat(
      undefined,
      /** @type {Intl.DateTimeFormatOptions} */ ({ ...EXACT_PARTS, timeZone }),
    );
  } catch {
    // The server may know a zone that this browser does not.
    return undefined;
  }
}
