// The page of one group: what holds it, the job at its head, and its line.
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { Group, Job, JobPage, JobSummary, Topic } from './wire.js' */
import { isFinished } from './actions.js';
import { findJob, get, groupPath, topicPath } from './api.js';
import { Counts, PauseButton } from './controls.js';
import { loadPage } from './jobs.js';
import { toJob, toTopic } from './links.js';
import { usePolled } from './live.js';
import { limitsOf } from './policies.js';
import { html, useRef } from './preact.js';
import { useReading } from './reading.js';
import { link } from './router.js';
import { table } from './table.js';
import { Time } from './time.js';
import { whyItWaits } from './waiting.js';
import { Card, Facts, Heading, Pending, State } from './widgets.js';
import { jobs, sum } from './words.js';

/** @typedef {{ topic: string, group: string }} Place */

/** @param {PageProps} props */
export function GroupPage({ parameters: { topic = '', group: name = '' }, may }) {
  const place = { topic, group: name };
  const path = groupPath(place);
  /** @type {Reading<{ group: Group, head?: Job }>} */
  const { data, error } = usePolled(path, async () => {
    /** @type {Group} */
    const group = await get(path);
    return { group, head: await findJob({ topic, id: group.head }) };
  });
  /** @type {Reading<Topic>} */
  const { data: owner } = useReading(topicPath(topic));
  const heading = html`
    <${Heading} above=${toTopic(topic)} title=${name} state=${data?.group.paused && 'paused'}>
      <a class="button" href=${link('jobs', place)}>All its jobs</a>
      ${data && may.administer && html`<${PauseButton} path=${path} of=${data.group} /><a class="button" href=${link('group-limits', place)}>Edit limits</a>`}
    <//>`;
  if (!data) return html`${heading}<${Pending} error=${error} />`;
  const { group, head } = data;
  const { delayed, ready, running } = group.counts;
  const settings = [
    ['Its own', limitsOf(group) || 'none'],
    ["The topic's for each group", limitsOf(owner?.groups) || 'none'],
    ['Order', owner?.groups?.ordered ? 'one job at a time, as accepted' : 'none is kept'],
  ];
  return html`
    ${heading}
    <${Counts} counts=${{ delayed, ready, running }} isExact=${group.countsExact} filters=${place} />
    <div class="pair">
      <${Card} title="At its head"><${Facts} entries=${head ? factsOf(head) : [['Job', 'none is unfinished']]} /><//>
      <${Card} title="Limits"><${Facts} entries=${settings} /><//>
    </div>
    ${head && html`<${Line} place=${place} head=${head} length=${sum([delayed, ready, running])} />`}`;
}

/** @param {Job} job */
const factsOf = (job) => [
  ['Job', html`${toJob(job)} <${State} state=${job.state} />`],
  ['Why it waits', whyItWaits(job)],
  ['Held by', job.heldBy],
  ['Last error', job.lastError && html`<span class="bad">${job.lastError}</span>`],
];

/** @param {{ place: Place, head: Job, length: number }} props */
function Line({ place, head, length }) {
  const latest = useRef(length);
  latest.current = length;
  /** @param {JobSummary[]} found */
  const hasAll = (found) => found.length >= latest.current || found.some(isFinished);
  /** @type {Reading<JobPage>} */
  const { data, error } = usePolled(
    `line of ${groupPath(place)}`,
    (/** @type {Parameters<typeof loadPage>[1]} */ progress) => loadPage(place, progress, hasAll),
  );
  // A list goes by due time, which puts a head that backs off behind the jobs that it holds.
  const rest = data?.jobs
    .filter((job) => !isFinished(job) && job.id !== head.id)
    .sort((a, b) => a.runAt.localeCompare(b.runAt));
  return html`
    <${Card} title="Line" note="${rest && rest.length + 1 < length ? `${rest.length + 1} of ` : ''}${jobs(length)}, by the time asked for">
      ${table({
        rows: rest && [head, ...rest],
        error,
        empty: 'No job is unfinished.',
        keyOf: (job) => job.id,
        columns: [
          { title: 'Job', cell: toJob },
          { title: 'State', cell: (job) => html`<${State} state=${job.state} />` },
          { title: 'Due', cell: (job) => html`<${Time} at=${job.dueAt} />` },
          { title: 'Attempts', kind: 'number', cell: (job) => job.attempts },
          { title: 'Last error', kind: 'wide', cell: (job) => job.lastError },
        ],
      })}
    <//>`;
}
