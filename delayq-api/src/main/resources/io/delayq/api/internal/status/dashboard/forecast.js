// The chart of what falls due next.
import { countsFrom, query } from './api.js';
import { Legend, Plot } from './charts.js';
import { usePolled } from './live.js';
import { html } from './preact.js';
import { link } from './router.js';
import { ZONE } from './time.js';
import { Card, Pending, Tabs } from './widgets.js';
import { isCapped, sum, total } from './words.js';

const CLOCK = new Intl.DateTimeFormat(undefined, { hour: '2-digit', minute: '2-digit' });
const DATE = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const SPANS = new Map([
  ['hour', { step: 'minute', format: CLOCK }],
  ['day', { step: 'half hour', format: CLOCK }],
  ['month', { step: 'day', format: DATE, zone: ZONE }],
]);
const MOST_COLOURS = 5;
const TICKS = 6;

export function Forecast({ span: asked }) {
  const span = SPANS.has(asked) ? asked : 'hour';
  const { data, error } = usePolled(span, countsFrom(`v1/forecast${query({ span, zone: SPANS.get(span).zone })}`));
  const choices = [...SPANS.keys()].map((each) => ({
    label: `Next ${each}`,
    href: link('overview', { span: each }),
    current: each === span,
  }));
  const countsOf = (topics) => topics.flatMap((topic) => topic.counts);
  const counts = data?.topics && countsOf([...data.topics, ...data.scheduled]);
  const scheduled = counts && data.scheduled.length > 0 ? `, ${total(countsOf(data.scheduled))} of them from schedules` : '';
  const note = counts
    ? `${data.scheduledExact ? '' : 'At least '}${total(counts)} in the next ${span}${scheduled}, by ${SPANS.get(span).step}`
    : 'Counting…';
  return html`
    <${Card} title="Falling due" class="forecast" note=${note} tools=${html`<${Tabs} label="Span" choices=${choices} />`}>
      <div class="chart">
        ${counts?.length
          ? html`<${Bars} forecast=${data} format=${SPANS.get(span).format} />`
          : html`<${Pending} error=${error}>${counts ? `Nothing falls due in the next ${span}.` : ''}<//>`}
      </div>
    <//>`;
}

function Bars({ forecast, format }) {
  const scheduled = forecast.scheduled.length > 0 ? [{ name: 'from schedules', colour: 'series-scheduled', counts: summed(forecast.scheduled) }] : [];
  const series = [...seriesOf(forecast.topics), ...scheduled];
  const stepMs = forecast.stepSeconds * 1000;
  const stepsATick = series[0].counts.length / TICKS;
  const steps = series[0].counts.map((_, i) => {
    const counts = [...forecast.topics, ...forecast.scheduled].map((topic) => topic.counts[i]);
    const start = Date.parse(forecast.starts[i]);
    return {
      label: format.format(start),
      tick: Math.round((start - new Date(start).getTimezoneOffset() * 60_000) / stepMs) % stepsATick === 0,
      summary: `${total(counts)} due`,
      open: isCapped(counts),
      parts: series.map(({ name, colour, counts }) => ({ name, colour, value: counts[i] })),
    };
  });
  return html`<${Plot} steps=${steps} label="Jobs falling due" /><${Legend} series=${series} />`;
}

const summed = (topics) => topics[0].counts.map((_, i) => sum(topics.map((topic) => topic.counts[i])));

/** The largest topics by name, so that colours stay put, and then the rest as one. */
function seriesOf(topics) {
  const bySize = [...topics].sort((a, b) => sum(b.counts) - sum(a.counts));
  const own = bySize.slice(0, MOST_COLOURS).sort((a, b) => a.name.localeCompare(b.name));
  const rest = bySize.slice(MOST_COLOURS);
  const series = own.map((topic, i) => ({ ...topic, colour: `series-${i}` }));
  if (rest.length === 0) return series;
  const counts = summed(rest);
  return [...series, { name: rest.length === 1 ? rest[0].name : `${rest.length} more`, counts, colour: 'series-rest' }];
}
