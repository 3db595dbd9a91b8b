// One page of jobs, with what can be done to them.
import { CANCEL, DELETE, RETRY, act, isFinished } from './actions.js';
import { actOnAll, bulkActionsFor } from './bulk.js';
import { applyTyped } from './job-filters.js';
import { rowsAreHeld, useSteady } from './live.js';
import { html, useEffect, useRef, useState } from './preact.js';
import { jobLink } from './router.js';
import { Elsewhere } from './search.js';
import { Time, msSince, span } from './time.js';
import { awaitsItsBatch } from './timeline.js';
import { Pending, State } from './widgets.js';

export function JobTable({ page, filters, may }) {
  const changed = useRef(new Set()).current;
  const jobs = useSteady(page.jobs, (job) => job.id, (job) => !changed.has(job.id) && isPast(page, job));
  const [ids, setIds] = useState([]);
  const present = jobs.filter((job) => !job.gone);
  const selected = present.filter((job) => ids.includes(job.id));
  // A job that comes back must not bring its tick along.
  useEffect(() => {
    if (selected.length < ids.length) setIds(selected.map((job) => job.id));
  });
  const apply = (action, targets) => {
    const send = (job) => (changed.add(job.id), action.send(job));
    return act({ ...action, send }, targets);
  };
  const all = selected.length > 0 && selected.length === present.length;
  const toggle = (id) => setIds(ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);
  if (jobs.length === 0) {
    const narrowed = filters.idPrefix || filters.group || filters.host;
    const none = `No ${filters.state ?? (filters.retrying ? 'retrying' : '')} jobs${narrowed ? ' of this topic match' : ''}.`;
    return html`<${Pending}>${page.next ? 'None so far.' : none} ${filters.idPrefix && html`<${Elsewhere} id=${filters.idPrefix} />`}<//>`;
  }
  return html`
    <div class="toolbar">
      ${may.produce &&
      html`<input type="checkbox" aria-label="Select all" checked=${all} onChange=${() => setIds(all ? [] : present.map((job) => job.id))} />`}
      <span class="muted">
        ${selected.length > 0 ? `${selected.length} selected` : `${jobs.length} shown · ${rowsAreHeld() ? 'held in place' : 'live'}`}
      </span>
      ${selected.length > 0
        ? html`<${OnSelected} jobs=${selected} apply=${apply} onDone=${() => setIds([])} />`
        : may.administer && html`<${OnAll} filters=${filters} />`}
    </div>
    <table class="rows jobs ${may.produce ? '' : 'read-only'}">
      <thead>
        <tr>
          ${may.produce && html`<th class="pick"><span class="unseen">Selected</span></th>`}
          <th class="id">Job</th>
          <th class="status">State</th>
          <th class="when">When</th>
          <th class="number attempts">Attempts</th>
          <th class="error">Last error</th>
          ${may.produce && html`<th class="actions"><span class="unseen">Actions</span></th>`}
        </tr>
      </thead>
      <tbody>
        ${jobs.map(
          (job) => html`<${Row} key=${job.id} job=${job} may=${may} apply=${apply} picked=${selected.includes(job)} onPick=${() => toggle(job.id)} />`,
        )}
      </tbody>
    </table>`;
}

/** Whether newer jobs have pushed this one on to the next page. */
function isPast({ jobs, next }, job) {
  const last = jobs.at(-1);
  if (!next || !last) return false;
  return last.finishedAt ? job.finishedAt <= last.finishedAt : !!job.finishedAt || job.dueAt >= last.dueAt;
}

const OnSelected = ({ jobs, apply, onDone }) =>
  [RETRY, CANCEL, DELETE].map((action) => {
    const suited = jobs.filter(action.suits);
    const onClick = async () => (await apply(action, suited)) && onDone();
    return html`<button disabled=${suited.length === 0} onClick=${onClick}>${action.verb} ${suited.length}</button>`;
  });

function OnAll({ filters }) {
  const [busy, setBusy] = useState(false);
  async function start(action) {
    if (busy) return;
    setBusy(true);
    await actOnAll(action, applyTyped(filters));
    setBusy(false);
  }
  return bulkActionsFor(filters).map(
    (action) => html`<button onClick=${() => start(action)}>${action.verb} all</button>`,
  );
}

function Row({ job, may, apply, picked, onPick }) {
  const second = isFinished(job) ? DELETE : CANCEL;
  return html`
    <tr class="${job.gone ? 'gone' : ''} ${picked ? 'picked' : ''}">
      ${may.produce &&
      html`<td class="pick">
        <input type="checkbox" aria-label="Select ${job.id}" checked=${picked} disabled=${!!job.gone} onChange=${onPick} />
      </td>`}
      <th scope="row" class="id">
        <a href=${jobLink(job)} title=${job.id}>${job.id}</a>
        <small title=${job.url}>${job.group && `${job.group} · `}${job.url ? `${job.method} ${job.url}` : 'for a worker'}</small>
      </th>
      <td class="status">${job.gone ? html`<span class="muted">moved on</span>` : html`<${State} state=${job.state} />`}</td>
      <td class="when"><${When} job=${job} /></td>
      <td class="number attempts ${job.attempts ? '' : 'faint'}">${job.attempts}</td>
      <td class="error ${job.state === 'dead' ? 'bad' : 'muted'}" title=${job.lastError}><span>${job.lastError}</span></td>
      ${may.produce &&
      html`<td class="actions">
        <button disabled=${!!job.gone || !RETRY.suits(job)} onClick=${() => apply(RETRY, [job])} title=${job.id}>
          ${isFinished(job) ? 'Retry' : 'Run now'}
        </button>
        <button class="quiet" disabled=${!!job.gone} onClick=${() => apply(second, [job])} title=${job.id}>${second.verb}</button>
      </td>`}
    </tr>`;
}

function When({ job }) {
  if (job.heldBy) return html`<${Time} at=${job.startedAt} /><small title=${job.heldBy}>by ${job.heldBy}</small>`;
  if (awaitsItsBatch(job)) return 'after its batch';
  const late = msSince(job.dueAt);
  return job.state === 'ready' && late > 1000 && !job.gone
    ? html`<span class="warn"><${Time} at=${job.dueAt}>${span(late)} late<//></span>`
    : html`<${Time} at=${job.finishedAt ?? job.dueAt} />`;
}
