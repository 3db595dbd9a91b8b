// What the node that serves this page has done lately.
import { Legend, Plot } from './charts.js';
import { html } from './preact.js';
import { span } from './time.js';
import { Card } from './widgets.js';
import { number, sum } from './words.js';

const LATEST_STEPS = 3;
const DONE = { name: 'done', colour: 'done' };
const FAILED = { name: 'failed', colour: 'dead' };
const MEDIAN = { name: 'median', colour: 'series-0' };
const P99 = { name: '99th percentile', colour: 'series-pale' };

const millis = (ms) => (ms < 1000 ? `${number(ms)} ms` : ms < 60_000 ? `${number(ms / 1000)} s` : span(ms));

export function Activity({ node }) {
  const { stepSeconds, steps } = node.recent;
  const placeOf = (i) => {
    const seconds = (steps.length - i) * stepSeconds;
    const tick = seconds % 60 === 0;
    return { tick, label: `${span(seconds * 1000)} ago` };
  };
  const note = `This node only: ${node.name}`;
  const rates = steps.map(({ enqueued, done, failed }, i) => ({
    ...placeOf(i),
    summary: `${number(enqueued / stepSeconds)} added a second`,
    parts: [
      { ...DONE, value: done / stepSeconds },
      { ...FAILED, value: failed / stepSeconds },
    ],
  }));
  const lateness = steps.map(({ medianLatenessMs: median = 0, p99LatenessMs: p99 = 0 }, i) => ({
    ...placeOf(i),
    parts: [
      { ...MEDIAN, value: median, text: millis(median) },
      { ...P99, value: p99 - median, text: millis(p99) },
    ],
  }));
  const latest = steps.slice(-LATEST_STEPS);
  const rate = sum(latest.map((step) => step.done)) / (LATEST_STEPS * stepSeconds);
  const p99 = latest.findLast((step) => 'p99LatenessMs' in step)?.p99LatenessMs;
  return html`
    <div class="pair activity">
      <${Card} title="Throughput" note=${note} tools=${figure(number(rate), 'done a second')}>
        <div class="chart">
          <${Plot} steps=${rates} label="Attempts a second" />
          <${Legend} series=${[DONE, FAILED]} />
        </div>
      <//>
      <${Card} title="Lateness" note=${note} tools=${p99 !== undefined && figure(millis(p99), 'latest p99')}>
        <div class="chart">
          <${Plot} steps=${lateness} label="Lateness" format=${millis} />
          <${Legend} series=${[MEDIAN, P99]} />
        </div>
      <//>
    </div>`;
}

const figure = (value, unit) => html`<p class="figure"><strong>${value}</strong><span class="muted">${unit}</span></p>`;
