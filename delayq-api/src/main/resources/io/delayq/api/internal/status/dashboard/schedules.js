import { get, schedulePath } from './api.js';
import { PauseButton } from './controls.js';
import { usePolled } from './live.js';
import { Command, scheduleCommand } from './curl.js';
import { TextFilter, named, setterOf } from './filters.js';
import { toSchedule, toTopic } from './links.js';
import { Paging, pageOf } from './paging.js';
import { html } from './preact.js';
import { link } from './router.js';
import { lastRunOf, rhythmOf } from './schedule.js';
import { table } from './table.js';
import { Time, exact } from './time.js';
import { Heading, Pending, State } from './widgets.js';

const EXAMPLE = { cron: '30 2 * * *', zone: 'Europe/Berlin', job: { url: 'http://localhost:8080/reports' } };

export function SchedulesPage({ parameters, may }) {
  const { data, error } = usePolled('schedules', () => get('v1/schedules'));
  const schedules = data?.schedules;
  if (!schedules) return html`<${Pending} error=${error} />`;
  if (schedules.length === 0) {
    return html`
      <section class="card padded first-job">
        <h1>No schedules yet</h1>
        <p class="muted">A schedule adds a job at each instant of a cron expression, or at a fixed interval:</p>
        <${Command} text=${scheduleCommand('nightly', { ...EXAMPLE, topic: may.example.topic, job: { ...EXAMPLE.job, group: may.example.group } })} />
        ${may.administer && html`<p>Or <a href=${link('edit-schedule')}>create it here</a>.</p>`}
      </section>`;
  }
  const page = pageOf(named(schedules, parameters.q), parameters.after);
  const columns = [
    { title: 'Schedule', cell: ({ name, job }) => html`${toSchedule(name)}<small>${job.url ? `${job.method} ${job.url}` : 'for a worker'}</small>` },
    { title: 'Runs', cell: rhythmOf },
    { title: 'Topic', cell: ({ topic }) => toTopic(topic) },
    { title: 'Last job', cell: (schedule) => html`${lastRunOf(schedule)}<small class="bad">${schedule.lastJob?.state !== 'done' && schedule.lastJob?.lastError}</small>` },
    { title: 'Next', cell: ({ paused, next }) => (paused ? html`<${State} state="paused" />` : html`<${Next} at=${next[0]} />`) },
    may.administer && { title: 'Actions', kind: 'actions', cell: (schedule) => html`<${PauseButton} path=${schedulePath(schedule.name)} of=${schedule} />` },
  ];
  return html`
    <${Heading} title="Schedules">
      <${TextFilter} label="Part of a name" value=${parameters.q} onChange=${setterOf('schedules', parameters, 'q')} />
      ${may.administer && html`<a class="button" href=${link('edit-schedule')}>Create a schedule</a>`}
    <//>
    <section class="card" aria-label="Schedules">
      ${table({ key: link('schedules', parameters), rows: page.rows, keyOf: ({ name }) => name, columns, empty: 'No schedule matches.' })}
      <${Paging} page="schedules" parameters=${parameters} next=${page.next} />
    </section>`;
}

const Next = ({ at }) =>
  at ? html`<${Time} at=${at} /><small class="whole">${exact(at)}</small>` : html`<span class="muted">ended</span>`;
