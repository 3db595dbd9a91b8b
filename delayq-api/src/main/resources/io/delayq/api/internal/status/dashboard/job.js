// The page of one job.
import { CANCEL, DELETE, RETRY, act, isFinished, isWaiting, move } from './actions.js';
import { findJob, jobPath } from './api.js';
import { Body } from './body.js';
import { showAsCurl } from './curl.js';
import { usePolled } from './live.js';
import { html } from './preact.js';
import { go, jobLink, link } from './router.js';
import { Time, exact } from './time.js';
import { Timeline, awaitsItsBatch } from './timeline.js';
import { Card, Facts, Pending, State } from './widgets.js';
import { number } from './words.js';

const REASONS = {
  topic_paused: 'its topic to be resumed',
  topic_limit: "its topic's limit",
  group_paused: 'its group to be resumed',
  group_limit: "its group's limit",
  earlier_job: 'an earlier job of its group',
  host_down: 'its host, which is down',
  worker: 'a worker',
  window: 'its window to open',
  batch: 'its batch to finish',
};

export function JobPage({ parameters: { topic, id }, may }) {
  const load = async () => ({ job: await findJob({ topic, id }) });
  const { data, error } = usePolled(jobPath({ topic, id }), load, 1000);
  const job = data?.job;
  return html`
    <div class="heading">
      <div>
        <p class="muted"><a href=${link('jobs', { topic })}>${topic}</a> /</p>
        <h1><span class="id">${id}</span>${job && html`<${State} state=${job.state} />`}</h1>
      </div>
      ${job && may.produce && html`<${Actions} job=${job} />`}
    </div>
    ${job
      ? html`
          <div class="pair job">
            <div class="stack">
              <${Request} job=${job} />
              ${(job.body ?? job.bodyBase64) !== undefined && html`<${Body} job=${job} />`}
              ${job.result !== undefined && html`<${Result} job=${job} />`}
              <${Details} job=${job} />
            </div>
            <${Timeline} job=${job} />
          </div>`
      : html`<${Pending} error=${error}>${data && 'There is no such job. It may have been deleted, or have passed its retention.'}<//>`}`;
}

function Actions({ job }) {
  const send = async () => {
    await DELETE.send(job);
    go(link('jobs', { topic: job.topic }), { replace: true });
  };
  return html`
    <div class="buttons">
      ${RETRY.suits(job) &&
      html`<button class="primary" onClick=${() => act(RETRY, [job])}>${isFinished(job) ? 'Retry' : 'Run now'}</button>`}
      ${isWaiting(job) && html`<button onClick=${() => move(job)}>Move</button>`}
      ${CANCEL.suits(job) && html`<button onClick=${() => act(CANCEL, [job])}>Cancel</button>`}
      <button onClick=${() => act({ ...DELETE, send }, [job])}>Delete</button>
    </div>`;
}

function Request({ job }) {
  const asCurl = (event) => {
    event.preventDefault();
    showAsCurl(job);
  };
  return html`
    <${Card} title="Request" tools=${html`<a href="#" onClick=${asCurl}>Copy as curl</a>`}>
      ${job.url
        ? html`<p class="target"><strong>${job.method}</strong> ${job.url}</p>`
        : html`<p class="target muted">No URL: a handler or a pull worker runs it.</p>`}
      ${job.headers && html`<div class="headers"><${Facts} entries=${Object.entries(job.headers)} /></div>`}
    <//>`;
}

const Result = ({ job }) => html`<${Card} title="Result"><pre class="body" tabindex="0">${job.result}</pre><//>`;

function Details({ job }) {
  const instant = (at) => at && html`${exact(at)} <span class="muted">· <${Time} at=${at} /></span>`;
  const entries = [
    ['Waiting for', REASONS[job.waitingFor] ?? job.waitingFor],
    ['Behind', job.blockedBy && otherJob({ topic: job.topic, id: job.blockedBy })],
    ['Batch', job.batch && progress(job.batch)],
    ['Follows', job.follows && otherJob(job.follows)],
    ['Followed by', job.followedBy && otherJob(job.followedBy)],
    ['Created', instant(job.createdAt)],
    ['Asked for', awaitsItsBatch(job) ? undefined : instant(job.runAt)],
    ['Expires', instant(job.expiresAt)],
    ['Finished', instant(job.finishedAt)],
    ['Group', job.group],
    ['Window', job.window && hours(job.window)],
    ['Spread', job.spread],
    ['Debounced', job.debounce && (job.debounce.maxWait ? `for up to ${job.debounce.maxWait}` : 'until the calls pause')],
    ['When done', job.then && follower(job.then)],
    ['When dead', job.onDead && follower(job.onDead)],
    ['Priority', job.priority],
    ['Timeout', job.timeout ?? "the topic's"],
    ['Retries', job.retry ? policy(job.retry) : "the topic's"],
    ['Reply must have', job.passrule && JSON.stringify(job.passrule)],
    ['Signed with', job.signingKey],
  ];
  return html`<${Card} title="Details"><${Facts} entries=${entries} /><//>`;
}

const otherJob = (other) => html`<a href=${jobLink(other)}>${other.topic} / ${other.id}</a>`;
const hours = ({ days, from, to, zone }) => `${days === '*' ? 'every day' : days}, ${from} to ${to}, ${zone}`;
const follower = ({ topic, delay }) => `add a job to ${topic}${delay ? `, due after ${delay}` : ''}`;

const progress = ({ total, done, dead, cancelled }) =>
  `${number(done + dead + cancelled)} of ${number(total)} finished: ${number(done)} done, ${number(dead)} dead, ${number(cancelled)} cancelled`;

const policy = ({ delays, maxAttempts, backoff, initial, max }) =>
  delays ? `after ${delays.join(', ')}` : `up to ${maxAttempts} attempts, ${backoff} from ${initial} to ${max}`;
