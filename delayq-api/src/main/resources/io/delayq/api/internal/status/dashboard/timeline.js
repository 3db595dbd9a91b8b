// A job's attempts, newest first, under what comes next.
import { isWaiting } from './actions.js';
import { html } from './preact.js';
import { Time, exact, msSince, span } from './time.js';
import { Card } from './widgets.js';

const ENDINGS = { done: ['done', 'succeeded'], failed: ['dead', 'failed'], lease_lost: ['ready', 'lost its lease'] };

/** Until then its due time is only a stand-in. */
export const awaitsItsBatch = (job) => !!job.batch && job.runAt === '9999-12-31T23:59:59.999Z';

export const Timeline = ({ job }) => html`
  <${Card} title="Attempts">
    <ol class="timeline">
      <${Next} job=${job} />
      ${job.history.map((attempt, i) => html`<${Attempt} key=${i} attempt=${attempt} newest=${i === job.history.length - 1} />`).reverse()}
      <${Entry} tone="cancelled" title="Added" at=${job.createdAt} />
    </ol>
  <//>`;

const Entry = ({ tone, title, at, children }) => html`
  <li>
    <span class="dot ${tone}"></span>
    <p class="title"><strong>${title}</strong>${at && html`<span class="muted"><${Time} at=${at} /></span>`}</p>
    ${children}
  </li>`;

function Next({ job }) {
  if (isWaiting(job) && awaitsItsBatch(job)) {
    return html`<${Entry} tone=${job.state} title="Attempt 1"><p class="muted">due once its batch has finished</p><//>`;
  }
  if (isWaiting(job)) {
    const ms = msSince(job.dueAt);
    return html`
      <${Entry} tone=${job.state} title="Attempt ${job.attempts + 1}">
        <p class="countdown ${ms > 0 ? 'warn' : ''}" role="timer">${ms > 0 ? `${span(ms, 2)} late` : `in ${span(ms, 4)}`}</p>
        <p class="muted">due ${exact(job.dueAt)}</p>
      <//>`;
  }
  if (job.state === 'running') {
    return html`
      <${Entry} tone="running" title="Attempt ${job.attempts} is running" at=${job.startedAt}>
        ${job.heldBy && html`<p class="muted">held by ${job.heldBy}</p>`}
      <//>`;
  }
  if (job.state === 'done') return null;
  const ownReason = job.state === 'dead' && job.lastError !== job.history.at(-1)?.error;
  return html`
    <${Entry} tone=${job.state} title=${job.state === 'dead' ? 'Given up' : 'Cancelled'} at=${job.finishedAt}>
      ${ownReason && html`<p class="error bad">${job.lastError}</p>`}
    <//>
    ${job.cutShort &&
    html`<${Entry} tone="ready" title="Attempt ${job.attempts} was cut short">
      <p class="muted">It was under way at the cancel, and may still have taken effect.</p>
    <//>`}`;
}

function Attempt({ attempt, newest }) {
  const [tone, verb] = ENDINGS[attempt.outcome] ?? ['cancelled', attempt.outcome];
  const status = attempt.httpStatus && `HTTP ${attempt.httpStatus}`;
  const facts = [
    attempt.error !== status && status,
    attempt.duration && `took ${attempt.duration}`,
    attempt.node && `on ${attempt.node}`,
  ];
  return html`
    <${Entry} tone=${tone} title="Attempt ${attempt.attempt} ${verb}" at=${attempt.startedAt}>
      ${attempt.error && html`<p class="error bad">${attempt.error}</p>`}
      <p class="muted">${facts.filter(Boolean).join(' · ')}</p>
      ${attempt.reply && html`<details open=${newest}><summary>Reply</summary><pre tabindex="0">${attempt.reply}</pre></details>`}
    <//>`;
}
