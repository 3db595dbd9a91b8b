// What is late, what is coming and what failed.
import { Activity } from './activity.js';
import { countsFrom } from './api.js';
import { FirstJob } from './first-job.js';
import { Forecast } from './forecast.js';
import { useHosts } from './hosts.js';
import { latenessOf } from './lateness.js';
import { usePolled, useSteady } from './live.js';
import { html, useMemo } from './preact.js';
import { link } from './router.js';
import { Time, span } from './time.js';
import { arranged } from './topic-list.js';
import { Topics } from './topics.js';
import { Warning, warningsOf } from './warnings.js';
import { Pending } from './widgets.js';
import { number, sum, total } from './words.js';

const MOST_TOPICS = 10;

export const useOverview = () => usePolled('overview', countsFrom('v1/overview'));

export function OverviewPage({ parameters, node, may }) {
  const { data, error } = useOverview();
  const hosts = useHosts().data;
  const first = useMemo(() => data?.topics && arranged(data).slice(0, MOST_TOPICS), [data]);
  const topics = useSteady(first, (topic) => topic.name);
  // They stand above the topics, and would push those about.
  const current = data?.topics && warningsOf(data, hosts);
  const warnings = useSteady(current, (warning) => warning.key);
  if (!topics || !current) return html`<${Pending} error=${error}>Counting jobs…<//>`;
  const cautions = warnings.map((warning) => html`<${Warning} ...${warning} />`);
  if (topics.length === 0) return html`${cautions}<${FirstJob} may=${may} />`;
  const withheld = first.length + current.length > [...topics, ...warnings].filter((row) => !row.gone).length;
  return html`
    <h1 class="unseen">Overview</h1>
    <${Totals} topics=${data.topics} countedAt=${data.countedAt} />
    ${warnings.length > 0 && html`<section class="warnings" aria-label="Warnings">${cautions}</section>`}
    ${may.seeAllGroups && html`<${Forecast} span=${parameters.span} />`}
    <${Topics} topics=${topics} countedAt=${data.countedAt} withheld=${withheld} may=${may}>
      ${data.topics.length > MOST_TOPICS &&
      html`<p class="paging"><a href=${link('topics')}>All ${number(data.topics.length)} topics</a></p>`}
    <//>
    ${node && may.seeAllGroups && html`<${Activity} node=${node} />`}`;
}

function Totals({ topics, countedAt }) {
  const counts = (state) => topics.map((topic) => topic.counts[state]);
  const [late] = topics
    .filter((topic) => latenessOf(topic, countedAt))
    .sort((a, b) => a.oldestReadyAt.localeCompare(b.oldestReadyAt));
  const oldest =
    late &&
    html`<${Time} at=${late.oldestReadyAt}>up to ${span(latenessOf(late, countedAt))} late<//>`;
  const retrying = sum(topics.map((topic) => topic.retrying));
  const tiles = [
    ['delayed', 'Delayed', retrying ? `waiting; ${number(retrying)} after a failure` : 'waiting for their time'],
    ['ready', 'Ready', oldest ?? 'none is late', late && 'warn'],
    ['running', 'Running', 'on all nodes'],
    ['dead', 'Dead', 'given up', sum(counts('dead')) > 0 && 'bad'],
  ];
  return html`
    <section class="totals" aria-label="Totals">
      ${tiles.map(
        ([state, label, note, tone]) => html`
          <div class="card">
            <h2><span class="dot ${state}"></span>${label}</h2>
            <strong class=${tone || ''}>${total(counts(state))}</strong>
            <p class="muted">${note}</p>
          </div>`,
      )}
    </section>`;
}
