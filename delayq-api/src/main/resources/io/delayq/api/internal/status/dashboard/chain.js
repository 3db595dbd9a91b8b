// The jobs before and after a job, and the progress of the batch that it follows.
/** @import { BatchCounts, Follower, Job, JobRef } from './wire.js' */
/** @import { Reading } from './reading.js' */
import { isFinished } from './actions.js';
import { findJob, jobPath } from './api.js';
import { toJob, toTopic } from './links.js';
import { usePolled } from './live.js';
import { html } from './preact.js';
import { Card, State } from './widgets.js';
import { number } from './words.js';

/** As deep as followers go. */
const MOST_STEPS = 10;

/** @typedef {{ ref: JobRef, job?: Job }} Step */

/** @param {{ job: Job }} props */
export function Chain({ job }) {
  /** @type {Reading<Step[][]>} */
  const { data } = usePolled(`chain of ${jobPath(job)} to ${job.followedBy?.id}`, () =>
    Promise.all([walk(job, 'follows'), walk(job, 'followedBy')]),
  );
  const [before = [], after = []] = data ?? [];
  const last = after.length > 0 ? after.at(-1)?.job : job;
  /** @param {Step} step */
  const other = ({ ref, job: found }) => html`
    <li>
      <span>${toTopic(ref.topic)} / ${toJob(ref)}</span>
      ${found ? html`<${State} state=${found.state} />` : html`<span class="muted">no longer kept</span>`}
    </li>`;
  return html`
    <${Card} title="Chain">
      <ol class="chain">
        ${before.toReversed().map(other)}
        <li aria-current="step"><strong>This job</strong><${State} state=${job.state} /></li>
        ${after.map(other)}
        ${last && !isFinished(last) && [planned('When done', last.then), planned('When dead', last.onDead)]}
      </ol>
    <//>`;
}

/** @param {Job} job */
export const isChained = (job) => !!(job.follows ?? job.followedBy ?? job.then ?? job.onDead);

/** @type {(when: string, follower?: Follower) => unknown} */
const planned = (when, follower) =>
  follower &&
  html`<li class="muted"><span>${when}: a job in ${toTopic(follower.topic)}${follower.delay && `, due after ${follower.delay}`}</span></li>`;

/** @type {(from: Job, direction: 'follows' | 'followedBy') => Promise<Step[]>} */
async function walk(from, direction) {
  /** @type {Step[]} */
  const steps = [];
  for (let ref = from[direction]; ref && steps.length < MOST_STEPS; ref = steps.at(-1)?.job?.[direction]) {
    steps.push({ ref, job: await findJob(ref) });
  }
  return steps;
}

/** @param {{ batch: BatchCounts }} props */
export function Batch({ batch: { total, done, dead, cancelled } }) {
  const parts = Object.entries({ done, dead, cancelled });
  return html`
    <${Card} title="Batch" note="${number(done + dead + cancelled)} of ${number(total)} finished">
      <div class="batch">
        <div class="meter" aria-hidden="true">
          ${parts.map(([state, count]) => html`<i class=${state} style=${{ width: `${(100 * count) / (total || 1)}%` }}></i>`)}
        </div>
        <p class="muted">${parts.map(([state, count]) => `${number(count)} ${state}`).join(', ')}</p>
      </div>
    <//>`;
}
