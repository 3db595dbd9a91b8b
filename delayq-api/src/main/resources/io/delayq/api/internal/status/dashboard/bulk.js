// Retries or deletes all the jobs that match a list's filters.
/** @import { AuditEntry, AuditPage } from './wire.js' */
/** @import { Refusal } from './api.js' */
import { DELETE, RETRY, change } from './actions.js';
import { call, get, query, topicPath } from './api.js';
import { ask, clearNotice, notify } from './overlays.js';
import { html } from './preact.js';
import { Facts, Field } from './widgets.js';
import { jobs } from './words.js';

const PATIENCE_MS = 3_600_000;

/** @typedef {Partial<Record<'topic' | 'state' | 'retrying' | 'idPrefix' | 'group' | 'host', string>>} Filters */
/** @typedef {typeof RETRY | typeof DELETE} Action */

/** @type {(filters: Filters) => Action[]} */
export function bulkActionsFor({ state, retrying }) {
  if (retrying) return state ? [] : [RETRY];
  if (state === 'dead') return [RETRY, DELETE];
  return state ? [DELETE] : [];
}

/** @type {(action: Action, filters: Filters) => Promise<void>} */
export function actOnAll(action, filters) {
  const { topic, state, retrying, ...narrowing } = filters;
  const [route, which] = action === RETRY ? ['redrive', { retrying }] : ['purge', { state }];
  /** @type {(options: object) => Promise<{ count: number }>} */
  const send = (options) =>
    call(
      'POST',
      `${topicPath(topic)}/${route}${query({ ...which, ...narrowing, ...options })}`,
      undefined,
      PATIENCE_MS,
    );
  return change(async () => {
    notify('Counting…', { lasting: true });
    const { count } = await send({ dryRun: true });
    if (count === 0) return notify('No job matches');
    clearNotice();
    const answer = await confirm(action, count, filters);
    if (!answer) return undefined;
    notify('Working…', { lasting: true });
    const done = await countOf(
      () => send({ spread: answer.spread?.trim() }),
      count,
      (entry) => entry.action === route && entry.topic === topic,
    );
    return notify(`${action.done} ${jobs(done)}`);
  });
}

/** @type {(action: Action, count: number, filters: Filters) => Promise<{ spread?: string } | undefined>} */
function confirm(action, count, { topic, state, retrying, idPrefix, group, host }) {
  const entries = [
    ['Topic', topic],
    ['State', retrying ? 'delayed or ready, after a failed attempt' : state],
    ['Ids', idPrefix ? `starting with ${idPrefix}` : 'any'],
    ['Group', group || 'any'],
    ['Host', host || 'any'],
  ];
  const effect = retrying ? 'Each stops waiting, and keeps its attempts.' : action.effect;
  const content = html`
    <${Facts} entries=${entries} />
    <p class="muted">${effect} Jobs that come to match before you confirm are taken too.</p>
    ${action === RETRY && html`<${Field} label="Spread over" hint="Optional, such as 10m, to spare the receiver"><input name="spread" autocomplete="off" /><//>`}`;
  const name = `${action.verb} ${jobs(count)}`;
  return ask({ title: `${name}?`, content, action: name, dangerous: action === DELETE });
}

/**
 * How many jobs the work has changed. Its reply may be lost, and a browser or proxy may then send it
 * again unasked, to find nothing left. The audit knows of each time, whichever node took it.
 *
 * @param {() => Promise<{ count: number }>} work
 * @param {number} expected
 * @param {(entry: AuditEntry) => boolean} isOfThisWork
 */
async function countOf(work, expected, isOfThisWork) {
  const read = async () => /** @type {AuditPage} */ (await get('v1/audit')).entries.filter(isOfThisWork);
  const earlier = new Set((await read()).map((entry) => entry.at));
  const reply = await work().catch((/** @type {Refusal} */ refusal) => {
    if (!refusal.isLost) throw refusal;
  });
  if (reply && reply.count >= expected) return reply.count;
  const entries = (await read().catch(() => [])).filter((entry) => !earlier.has(entry.at));
  if (entries.some((entry) => entry.count === undefined)) {
    throw new Error('the reply was lost, and the work has not ended; the audit will tell its count');
  }
  if (entries.length > 0) return entries.reduce((all, entry) => all + (entry.count ?? 0), 0);
  if (reply) return reply.count;
  throw new Error('the server does not answer; once it does, the audit tells whether this was done');
}
