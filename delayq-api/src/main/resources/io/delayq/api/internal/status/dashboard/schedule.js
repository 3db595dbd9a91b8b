// The page of one schedule.
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { Job, Schedule } from './wire.js' */
import { change } from './actions.js';
import { call, newKey, query, schedulePath } from './api.js';
import { PauseButton } from './controls.js';
import { Instants } from './instants.js';
import { toGroup, toTopic } from './links.js';
import { ask, notify } from './overlays.js';
import { html, useRef } from './preact.js';
import { useReading } from './reading.js';
import { go, jobLink, link } from './router.js';
import { Time } from './time.js';
import { Card, Facts, Heading, Pending, State } from './widgets.js';

const MISFIRES = { once: 'one job for the latest', skip: 'no job', all: 'a job for each' };

/** @param {PageProps} props */
export function SchedulePage({ parameters: { name = '' }, may }) {
  /** @type {Reading<Schedule>} */
  const { data: schedule, error } = useReading(schedulePath(name));
  const heading = html`
    <${Heading} above=${html`<a href=${link('schedules')}>Schedules</a>`} title=${name} state=${schedule?.paused && 'paused'}>
      ${schedule && html`<a class="button" href=${link('jobs', { topic: schedule.topic, idPrefix: `${name}@` })}>Its jobs</a>`}
      ${schedule && may.administer && html`<${Actions} key=${name} schedule=${schedule} />`}
    <//>`;
  if (!schedule) return html`${heading}<${Pending} error=${error} />`;
  const { topic, job, lastJob } = schedule;
  const entries = [
    ['Runs', rhythmOf(schedule)],
    ['Last job', lastRunOf(schedule)],
    ['Its error', lastJob?.lastError && html`<span class="bad">${lastJob.lastError}</span>`],
    ['Topic', toTopic(topic)],
    ['Group', job.group && toGroup({ topic, group: job.group })],
    ['Request', job.url ? `${job.method} ${job.url}` : 'for a handler or a pull worker'],
    ['For missed times', MISFIRES[schedule.misfire]],
    ['If the last is unfinished', schedule.overlap === 'skip' ? 'no job' : 'a job all the same'],
  ];
  return html`
    ${heading}
    <div class="pair">
      <${Card} title="Details"><${Facts} entries=${entries} /><//>
      <${Card} title="Next times" note=${schedule.paused && 'If it is resumed'}>
        <div class="inset"><${Instants} next=${schedule.next} zone=${schedule.zone} /></div>
      <//>
    </div>`;
}

/** @param {Schedule} schedule */
export const rhythmOf = ({ cron, every, dialect, zone }) =>
  html`<code>${cron ?? `every ${every}`}</code> <small>${dialect ? `${dialect}, ${zone}` : zone}</small>`;

/** @param {Schedule} schedule */
export function lastRunOf({ topic, lastJob }) {
  if (!lastJob) return html`<span class="muted">none is kept</span>`;
  return html`<a class="last-run" href=${jobLink({ topic, id: lastJob.id })}><${State} state=${lastJob.state} /> <${Time} at=${lastJob.runAt} /></a>`;
}

/** @param {{ schedule: Schedule }} props */
function Actions({ schedule }) {
  const { name } = schedule;
  // It stays until a run is known to be made, so that asking again makes no second job.
  const key = useRef(newKey());
  async function run() {
    const content = html`<p class="muted">This adds one of its jobs now, and moves none of its times.</p>`;
    if (!(await ask({ title: `Run ${name} now?`, content, action: 'Run' }))) return;
    await change(async () => {
      /** @type {Job} */
      const job = await call('POST', `${schedulePath(name)}/run${query({ key: key.current })}`);
      key.current = newKey();
      notify(`Added ${job.id}`);
    });
  }
  async function remove() {
    const content = html`<p class="muted">The jobs that it has made stay. This cannot be undone.</p>`;
    if (!(await ask({ title: `Delete ${name}?`, content, action: 'Delete schedule', dangerous: true })))
      return;
    await call('DELETE', schedulePath(name)).then(
      () => go(link('schedules'), { replace: true }),
      (/** @type {Error} */ refusal) => notify(refusal.message, { bad: true }),
    );
  }
  return html`
    <button onClick=${run}>Run now</button>
    <${PauseButton} path=${schedulePath(name)} of=${schedule} />
    <a class="button" href=${link('edit-schedule', { name })}>Edit</a>
    <button onClick=${remove}>Delete</button>`;
}
