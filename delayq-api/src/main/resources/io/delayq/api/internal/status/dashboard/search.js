// Finds an id in any topic, and topics and schedules by name.
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { JobSummary, Overview, Schedules } from './wire.js' */
import { query } from './api.js';
import { TextFilter, named } from './filters.js';
import { toJob, toSchedule, toTopic } from './links.js';
import { useOverview } from './overview.js';
import { Paging, pageOf } from './paging.js';
import { html } from './preact.js';
import { useReading } from './reading.js';
import { go, jobLink, link } from './router.js';
import { table } from './table.js';
import { Time } from './time.js';
import { Card, Heading, Pending, State, withFields } from './widgets.js';
import { number } from './words.js';

const MOST_NAMES = 10;

/** @type {(id: string) => Reading<{ jobs: JobSummary[] }>} */
const useJobsWith = (id) => useReading(`v1/jobs${query({ id })}`);

/** @param {{ text?: string }} props */
export const SearchBox = ({ text }) => html`
  <form class="search" role="search" aria-label="All topics" onSubmit=${withFields((/** @type {{ q: string }} */ { q }) => go(link('search', { q: q.trim() })))}>
    <${TextFilter} name="q" label="Find an id or a name" value=${text} />
  </form>`;

/** @param {PageProps} props */
export const SearchPage = ({ parameters }) => html`
  <${Heading} title="Search" />
  ${parameters.q ? html`<${Results} q=${parameters.q} after=${parameters.after} parameters=${parameters} />` : html`<${Pending}>Type a job's id, or part of a topic's or a schedule's name.<//>`}`;

/** @param {{ q: string, after?: string, parameters: PageProps['parameters'] }} props */
function Results({ q, after, parameters }) {
  const { data, error } = useJobsWith(q);
  /** @type {Reading<Overview>} */
  const overview = useOverview();
  /** @type {Reading<Schedules>} */
  const schedules = useReading('v1/schedules');
  const page = data && pageOf(data.jobs, after);
  return html`
    <${Card} title="Jobs with this id">
      ${table({
        key: `${q} ${after}`,
        rows: page?.rows,
        error,
        empty: `No topic that you see has a job with the id ${q}.`,
        keyOf: (job) => job.topic,
        columns: [
          { title: 'Job', cell: toJob },
          { title: 'Topic', cell: (job) => toTopic(job.topic) },
          { title: 'State', cell: (job) => html`<${State} state=${job.state} />` },
          { title: 'When', cell: (job) => html`<${Time} at=${job.finishedAt ?? job.dueAt} />` },
          { title: 'Last error', kind: 'wide', cell: (job) => job.lastError },
        ],
      })}
      <${Paging} page="search" parameters=${parameters} next=${page?.next} />
    <//>
    ${names('topics', 'Topics', overview.data?.topics, q, toTopic)}
    ${names('schedules', 'Schedules', schedules.data?.schedules, q, toSchedule)}`;
}

/** @type {(page: string, title: string, all: { name: string }[] | undefined, q: string, to: (name: string) => unknown) => unknown} */
function names(page, title, all = [], q, to) {
  const found = named(all, q);
  if (found.length === 0) return null;
  const more =
    found.length > MOST_NAMES && html`<a href=${link(page, { q })}>All ${number(found.length)}</a>`;
  return html`
    <${Card} title=${title} tools=${more}>
      <ul class="names">${found.slice(0, MOST_NAMES).map(({ name }) => html`<li>${to(name)}</li>`)}</ul>
    <//>`;
}

/**
 * For a place that lacks a job: where else its id is.
 *
 * @param {{ id: string }} props
 */
export function Elsewhere({ id }) {
  const jobs = useJobsWith(id).data?.jobs.slice(0, MOST_NAMES) ?? [];
  const places = jobs.map(
    (job, i) => html`${i > 0 && ', '}<a href=${jobLink(job)}>${job.state} in ${job.topic}</a>`,
  );
  return jobs.length > 0 && html`<span class="elsewhere">A job with this id is ${places}.</span>`;
}
