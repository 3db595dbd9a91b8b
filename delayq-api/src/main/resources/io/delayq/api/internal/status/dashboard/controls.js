// What topics, groups and schedules have in common: a pause, and counts.
import { change } from './actions.js';
import { call } from './api.js';
import { html } from './preact.js';
import { link } from './router.js';
import { capitalised, number } from './words.js';

/** @param {{ path: string, of: { name: string, paused: boolean } }} props */
export function PauseButton({ path, of: { name, paused } }) {
  const toggle = () => change(() => call('PATCH', path, { paused: !paused }));
  return html`<button onClick=${toggle} title=${name}>${paused ? 'Resume' : 'Pause'}</button>`;
}

/**
 * A count for each state, which leads to its jobs.
 *
 * @param {{ counts: Record<string, number>, isExact: boolean, filters: object }} props
 */
export const Counts = ({ counts, isExact, filters }) => html`
  <section class="counts" aria-label="Counts">
    ${Object.entries(counts).map(
      ([state, count]) => html`
        <a class="card" href=${link('jobs', { ...filters, ...(state === 'retrying' ? { retrying: true } : { state }) })}>
          <span class="muted"><i class="dot ${state}"></i>${capitalised(state)}</span>
          <strong>${number(count)}</strong>
        </a>`,
    )}
    ${!isExact && html`<p class="muted">Not every job was counted, so there may be more.</p>`}
  </section>`;
