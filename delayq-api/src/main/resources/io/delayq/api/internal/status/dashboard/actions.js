// What can be done to jobs: singly, or to a selection.
import { announceChange, call, jobPath, query } from './api.js';
import { canPoint } from './live.js';
import { ask, notify } from './overlays.js';
import { html } from './preact.js';
import { timeOf } from './typed-time.js';
import { WhenField, checkTime } from './when.js';
import { Cautions } from './widgets.js';
import { jobs as wordJobs } from './words.js';

export const isWaiting = (job) => job.state === 'delayed' || job.state === 'ready';
export const isFinished = (job) => !isWaiting(job) && job.state !== 'running';

export const RETRY = {
  verb: 'Retry',
  done: 'Retried',
  effect: 'Each runs now. A finished job starts with fresh attempts.',
  suits: (job) => job.state !== 'running' && !job.bodyErased,
  send: (job) => ifAsShown('POST', job, '/retry'),
};

export const CANCEL = {
  verb: 'Cancel',
  done: 'Cancelled',
  effect: 'A waiting job never starts. An attempt under way is aborted, but may still take effect.',
  dangerous: true,
  suits: (job) => !isFinished(job),
  send: (job) => ifAsShown('POST', job, '/cancel'),
};

export const DELETE = {
  verb: 'Delete',
  done: 'Deleted',
  effect: 'This erases the request and its history, and cannot be undone.',
  dangerous: true,
  suits: () => true,
  send: (job) => ifAsShown('DELETE', job, ''),
};

/** Applies an action to these jobs, and says whether it went through for all of them. */
export async function act(action, jobs) {
  const only = jobs.length === 1 ? jobs[0] : undefined;
  // With no pointer to hold the rows, another job may have slid under the finger.
  const harmless = only && !action.dangerous && only.state !== 'done' && canPoint();
  if (!harmless && !(await confirm(action, jobs))) return false;
  const results = await Promise.allSettled(jobs.map(action.send));
  const refusals = results.filter((result) => result.status === 'rejected');
  const done = `${action.done} ${wordJobs(jobs.length - refusals.length)}`;
  if (refusals.length === 0) notify(only ? `${action.done} ${only.id}` : done);
  else notify((only ? '' : `${done} for certain, and not ${refusals.length}: `) + refusals[0].reason.message, { bad: true });
  announceChange();
  return refusals.length === 0;
}

export async function move(job) {
  const content = html`<${WhenField} job=${job} required />`;
  const fields = await ask({ title: `Move ${job.id}`, content, action: 'Move', check: ({ when }) => checkTime(job, timeOf(when)) });
  if (!fields) return;
  await change(async () => (await isMeant(fields.verdict, 'Move')) && ifAsShown('PATCH', job, '', timeOf(fields.when)));
}

/** Asks the user whether to go on, if the server's answer to a check has warnings. */
export async function isMeant(verdict, verb) {
  if (!verdict.warnings) return true;
  const content = html`<${Cautions} warnings=${verdict.warnings} />`;
  return !!(await ask({ title: 'Is this what you mean?', content, action: `${verb} anyway` }));
}

/** Changes a job only if it is still in the state that the user saw. */
function ifAsShown(method, job, route, body) {
  return call(method, `${jobPath(job)}${route}${query({ ifState: job.state })}`, body).catch((refusal) => {
    if (refusal.code === 'state_changed') refusal.message = `the job ${job.id} is no longer ${job.state}`;
    throw refusal;
  });
}

/** Makes a change, tells of a refusal, and has the page load again. */
export async function change(work) {
  await work().catch((refusal) => notify(refusal.message, { bad: true }));
  announceChange();
}

function confirm({ verb, effect, dangerous }, jobs) {
  const action = `${verb} ${wordJobs(jobs.length)}`;
  const byState = Object.entries(Object.groupBy(jobs, (job) => job.state)).map(([state, some]) => `${some.length} ${state}`);
  const which = jobs.length === 1 ? `${jobs[0].id}, which is ${jobs[0].state}` : byState.join(', ');
  const content = html`<p class="subject">${which}</p><p class="muted">${effect}</p>`;
  return ask({ title: `${action}?`, content, action, dangerous });
}
