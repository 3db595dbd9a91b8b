// The page of one job.
import { CANCEL, DELETE, RETRY, act, isFinished, isWaiting, move } from './actions.js';
import { findJob, jobPath } from './api.js';
import { Body } from './body.js';
import { Batch, Chain, isChained } from './chain.js';
import { showAsCurl } from './curl.js';
import { toGroup, toTopic } from './links.js';
import { usePolled } from './live.js';
import { hours, policy } from './policies.js';
import { html } from './preact.js';
import { go, link } from './router.js';
import { Elsewhere } from './search.js';
import { Time, exact } from './time.js';
import { Timeline, awaitsItsBatch } from './timeline.js';
import { Waiting } from './waiting.js';
import { Card, Facts, Heading, Pending } from './widgets.js';

export function JobPage({ parameters: { topic, id }, may }) {
  const load = async () => ({ job: await findJob({ topic, id }) });
  const { data, error } = usePolled(jobPath({ topic, id }), load, 1000);
  const job = data?.job;
  return html`
    <${Heading} above=${html`<a href=${link('jobs', { topic })}>${topic}</a>`} title=${id} state=${job?.state}>
      ${job && may.produce && html`<${Actions} job=${job} />`}
    <//>
    ${job
      ? html`
          <${Waiting} job=${job} />
          <div class="pair job">
            <div class="stack">
              <${Request} job=${job} may=${may} />
              ${(job.body ?? job.bodyBase64) !== undefined && html`<${Body} job=${job} />`}
              ${job.result !== undefined && html`<${Result} job=${job} />`}
              <${Details} job=${job} />
            </div>
            <div class="stack">
              ${job.batch && html`<${Batch} batch=${job.batch} />`}
              <${Timeline} job=${job} />
              ${isChained(job) && html`<${Chain} job=${job} />`}
            </div>
          </div>`
      : html`<${Pending} error=${error}>${data && html`There is no such job in this topic. It may have been deleted, or have passed its retention. ${!/^\.{0,2}$/.test(id ?? '') && html`<${Elsewhere} id=${id} />`}`}<//>`}`;
}

function Actions({ job }) {
  const send = async () => {
    await DELETE.send(job);
    go(link('jobs', { topic: job.topic }), { replace: true });
  };
  return html`
    ${RETRY.suits(job) &&
    html`<button class="primary" onClick=${() => act(RETRY, [job])}>${isFinished(job) ? 'Retry' : 'Run now'}</button>`}
    ${isWaiting(job) && html`<button onClick=${() => move(job)}>Move</button>`}
    ${CANCEL.suits(job) && html`<button onClick=${() => act(CANCEL, [job])}>Cancel</button>`}
    <button onClick=${() => act({ ...DELETE, send }, [job])}>Delete</button>`;
}

function Request({ job, may }) {
  const lacking = job.bodyErased
    ? 'Its body and headers were erased when it was done.'
    : !may.seeBodies && "Your token does not show bodies, headers, results or a URL's query.";
  const asCurl = (event) => {
    event.preventDefault();
    showAsCurl(job);
  };
  return html`
    <${Card} title="Request" note=${lacking} tools=${!lacking && html`<a href="#" onClick=${asCurl}>Copy as curl</a>`}>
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
    ['Held by', job.heldBy],
    ['Changed by', job.changedBy],
    ['Created', instant(job.createdAt)],
    ['Asked for', awaitsItsBatch(job) ? undefined : instant(job.runAt)],
    ['Expires', instant(job.expiresAt)],
    ['Finished', instant(job.finishedAt)],
    ['Topic', toTopic(job.topic)],
    ['Group', job.group && toGroup(job)],
    ['Window', job.window && hours(job.window)],
    ['Spread', job.spread],
    ['Debounced', job.debounce && (job.debounce.maxWait ? `for up to ${job.debounce.maxWait}` : 'until the calls pause')],
    ['Priority', job.priority],
    ['Timeout', job.timeout ?? "the topic's"],
    ['Retries', job.retry ? policy(job.retry) : "the topic's"],
    ['Reply must have', job.passrule && JSON.stringify(job.passrule)],
    ['Signed with', job.signingKey],
  ];
  return html`<${Card} title="Details"><${Facts} entries=${entries} /><//>`;
}
