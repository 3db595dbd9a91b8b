// The page that lists and finds jobs.
import { findJob, get, query, topicPath } from './api.js';
import { FirstJob } from './first-job.js';
import { JobFilters } from './job-filters.js';
import { JobTable } from './job-table.js';
import { toTopic } from './links.js';
import { usePolled } from './live.js';
import { useOverview } from './overview.js';
import { PAGE_SIZE, Paging } from './paging.js';
import { html, useEffect } from './preact.js';
import { go, link } from './router.js';
import { Heading, Pending, Tabs } from './widgets.js';
import { STATES, capitalised, total } from './words.js';

const MOST_READS = 100;

export function JobsPage({ parameters, may }) {
  const { data: overview, error } = useOverview();
  const first = overview?.topics?.find((each) => STATES.some((state) => each.counts[state])) ?? overview?.topics?.[0];
  useEffect(() => {
    if (!parameters.topic && first) go(link('jobs', { ...parameters, topic: first.name }), { replace: true });
  }, [parameters.topic, first?.name]);
  if (parameters.topic) return html`<${TopicsJobs} parameters=${parameters} topics=${overview?.topics ?? []} may=${may} />`;
  return overview?.topics?.length === 0 ? html`<${FirstJob} may=${may} />` : html`<${Pending} error=${error} />`;
}

function TopicsJobs({ parameters, topics, may }) {
  const { topic, state, retrying, idPrefix, group, host, after } = parameters;
  const filters = { topic, state, retrying: retrying === 'true' ? retrying : undefined, idPrefix, group, host };
  const key = link('jobs', { ...filters, after });
  const { data: page, error } = usePolled(key, (progress) => loadPage({ ...filters, after }, progress));
  const counted = !(idPrefix || group || host) && topics.find((each) => each.name === topic);
  const counts = counted && { ...counted.counts, retrying: counted.retrying };
  const choices = [undefined, ...STATES.toSpliced(3, 0, 'retrying')].map((each) => ({
    label: capitalised(each ?? 'all'),
    count: counts?.[each] ? total([counts[each]]) + (each === 'retrying' && !counted.retryingExact ? '+' : '') : undefined,
    href: link('jobs', { ...filters, state: each !== 'retrying' && each, retrying: each === 'retrying' }),
    current: each === (filters.retrying ? 'retrying' : state),
  }));
  return html`
    <${Heading} above=${toTopic(topic)} title="Jobs"><${JobFilters} filters=${filters} topics=${topics} /><//>
    <section class="card" aria-label="Jobs">
      <header><${Tabs} label="State" choices=${choices} /></header>
      ${page
        ? html`<${JobTable} key=${key} page=${page} filters=${filters} may=${may} />`
        : html`<${Pending} error=${error} />`}
      <${Paging} page="jobs" parameters=${parameters} next=${page?.next}>
        ${page?.searching ? 'Still searching…' : page?.next && page.jobs.length < PAGE_SIZE && 'The search goes on in the next page.'}
      <//>
    </section>`;
}

/** In a large topic a search comes in short pages, so this reads on until it has a full one. */
export async function loadPage({ topic, after = '', ...filters }, { report, isWanted }, isEnough = (jobs) => false) {
  const { state, idPrefix, ...others } = filters;
  const read = (from, limit) => get(`${topicPath(topic)}/jobs${query({ ...filters, after: from, limit })}`);
  let { jobs, next } = await read(after, PAGE_SIZE);
  if (idPrefix && !query(others) && next && !after && jobs.length < PAGE_SIZE && !jobs.some((job) => job.id === idPrefix)) {
    // A whole id need not wait for the search to reach it.
    const job = await findJob({ topic, id: idPrefix });
    if (job && job.state === (state ?? job.state)) jobs = [job, ...jobs];
  }
  for (let reads = 1; reads < MOST_READS && next && jobs.length < PAGE_SIZE && !isEnough(jobs) && isWanted(); reads++) {
    report({ jobs, next, searching: true });
    const more = await read(next, PAGE_SIZE - jobs.length);
    jobs = [...jobs, ...more.jobs.filter((job) => !jobs.some(({ id }) => id === job.id))];
    next = more.next;
  }
  return { jobs, next };
}
