// The page of all topics: filtered, sorted and paged in the browser.
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { Overview, Topic } from './wire.js' */
import { Choice, TextFilter, named, setterOf } from './filters.js';
import { latenessOf } from './lateness.js';
import { useSteady } from './live.js';
import { useOverview } from './overview.js';
import { Paging, pageOf } from './paging.js';
import { html, useMemo } from './preact.js';
import { link } from './router.js';
import { Topics } from './topics.js';
import { Heading, Pending } from './widgets.js';
import { number } from './words.js';

/** @typedef {(topic: Topic, countedAt: string) => number} Measure */

/**
 * It tells only which troubles a topic has, so that their sizes do not shuffle the rows.
 *
 * @type {Measure}
 */
const troubleOf = (topic, countedAt) =>
  (latenessOf(topic, countedAt) ? 4 : 0) + (topic.retrying ? 2 : 0) + (topic.counts.dead ? 1 : 0);

/** @type {Map<string, { label: string, measure: Measure }>} */
const ORDERS = new Map([
  ['trouble', { label: 'Trouble first', measure: troubleOf }],
  ['name', { label: 'By name', measure: () => 0 }],
  ['late', { label: 'Longest overdue', measure: latenessOf }],
  ['retrying', { label: 'Most retrying', measure: (/** @type {Topic} */ topic) => topic.retrying }],
]);
for (const state of /** @type {const} */ (['delayed', 'ready', 'running', 'done', 'dead'])) {
  ORDERS.set(state, { label: `Most ${state}`, measure: (topic) => topic.counts[state] });
}

/** @type {Map<string, { label: string, measure: Measure }>} */
const SUBSETS = new Map([
  ['all', { label: 'All topics', measure: () => 1 }],
  ['trouble', { label: 'In trouble', measure: troubleOf }],
  ['paused', { label: 'Paused', measure: (topic) => Number(topic.paused) }],
]);

/** @type {(overview: Overview, choices?: PageProps['parameters']) => Topic[]} */
export function arranged({ topics = [], countedAt = '' }, { q, show = 'all', sort = 'trouble' } = {}) {
  return named(topics, q)
    .filter((topic) => SUBSETS.get(show)?.measure(topic, countedAt) ?? true)
    .map((topic) => ({ topic, size: ORDERS.get(sort)?.measure(topic, countedAt) ?? 0 }))
    .sort((a, b) => b.size - a.size)
    .map(({ topic }) => topic);
}

/** @param {PageProps} props */
export function TopicsPage({ parameters, may }) {
  const { q, show = 'all', sort = 'trouble', after } = parameters;
  /** @type {Reading<Overview>} */
  const { data, error } = useOverview();
  const found = useMemo(() => data?.topics && arranged(data, parameters), [data, q, show, sort]);
  const page = found && pageOf(found, after);
  const note = `${number(found?.length ?? 0)} of ${number(data?.topics?.length ?? 0)}`;
  return html`
    <${Heading} title="Topics">
      <div class="filters">
        <${TextFilter} label="Part of a name" value=${q} onChange=${setterOf('topics', parameters, 'q')} />
        <${Choice} label="Show" value=${show} choices=${SUBSETS} onChange=${setterOf('topics', parameters, 'show')} />
        <${Choice} label="Order" value=${sort} choices=${ORDERS} onChange=${setterOf('topics', parameters, 'sort')} />
      </div>
    <//>
    ${page ? html`<${Rows} key=${link('topics', parameters)} rows=${page.rows} title="${note} topics" countedAt=${data?.countedAt} may=${may} />` : html`<${Pending} error=${error}>Counting jobs…<//>`}
    <${Paging} page="topics" parameters=${parameters} next=${page?.next} />`;
}

/** @param {{ rows: Topic[] }} props */
function Rows({ rows, ...rest }) {
  const topics = useSteady(rows, (/** @type {Topic} */ topic) => topic.name);
  return html`<${Topics} topics=${topics} ...${rest} />`;
}
