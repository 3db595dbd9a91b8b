// Why a job waits, in words, with a link to what holds it.
/** @import { Job } from './wire.js' */
import { isWaiting } from './actions.js';
import { toGroup, toJob, toTopic } from './links.js';
import { html } from './preact.js';
import { link } from './router.js';
import { Time } from './time.js';

/** @type {Partial<Record<string, (job: Job) => unknown>>} */
const REASONS = {
  topic_paused: (job) => html`Its topic, ${toTopic(job.topic)}, is paused.`,
  topic_limit: (job) => html`Its topic, ${toTopic(job.topic)}, has reached its concurrency or its rate.`,
  group_paused: (job) => html`Its group, ${toGroup(job)}, is paused.`,
  group_limit: (job) => html`Its group, ${toGroup(job)}, has reached its concurrency or its rate.`,
  earlier_job: (job) =>
    html`Its group, ${toGroup(job)}, runs in order, and ${job.blockedBy ? toJob({ topic: job.topic, id: job.blockedBy }) : 'an earlier job'} comes first.`,
  host_down: (job) =>
    html`Its host <a href=${link('hosts', { topic: job.topic })}>is down</a>. It uses no attempt meanwhile.`,
  window: (job) =>
    job.window ? 'Its window is closed.' : html`The window of its topic, ${toTopic(job.topic)}, is closed.`,
  batch: () => 'It follows a batch, some of whose jobs have not finished.',
  worker: (job) =>
    job.url
      ? html`No <a href=${link('nodes')}>node</a> has taken it yet. None delivers, all are busy, or its host has all the requests that it may have.`
      : html`No worker has taken it yet. It needs a pull worker, or a <a href=${link('nodes')}>node</a> with a handler for ${toTopic(job.topic)}.`,
};

/** @param {Job} job */
export function whyItWaits(job) {
  if (job.waitingFor) return REASONS[job.waitingFor]?.(job) ?? `It waits for: ${job.waitingFor}.`;
  if (!isWaiting(job)) return undefined;
  const due = html`<${Time} at=${job.dueAt} />`;
  return job.attempts > 0
    ? html`Attempt ${job.attempts} failed, and the next is due ${due}.`
    : html`It is due ${due}.`;
}

/** @param {{ job: Job }} props */
export function Waiting({ job }) {
  if (!isWaiting(job) || !(job.waitingFor || job.attempts > 0)) return null;
  return html`<section aria-label="Why it waits"><p class="warning warn"><strong>Why it waits</strong><span>${whyItWaits(job)}</span></p></section>`;
}
