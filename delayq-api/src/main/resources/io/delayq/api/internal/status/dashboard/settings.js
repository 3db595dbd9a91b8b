// The forms for a topic's settings and for a group's limits.
/** @import { Section } from './form.js' */
/** @import { Spec, Values } from './form-values.js' */
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
import { isMeant } from './actions.js';
import { call, get, groupPath, topicPath } from './api.js';
import { FLAG, JSON_OBJECT, LIST, NUMBER, SWITCH, changes } from './form-values.js';
import { form } from './form.js';
import { notify } from './overlays.js';
import { html } from './preact.js';
import { useReading } from './reading.js';
import { go, link } from './router.js';
import { ZONE } from './time.js';
import { Pending } from './widgets.js';

/** @type {(prefix: string, concurrency: string, rate: string, unset: string) => Spec[]} */
const limits = (prefix, concurrency, rate, unset) => [
  {
    path: `${prefix}concurrency`,
    label: concurrency,
    kind: NUMBER,
    size: 'half',
    hint: 'How many jobs may run at once',
    attributes: { placeholder: unset, inputmode: 'numeric' },
  },
  {
    path: `${prefix}rate`,
    label: rate,
    size: 'half',
    hint: 'How many may start, such as 20/s, 30/m or 5/h',
    attributes: { placeholder: unset },
  },
];

/** @type {(path: string, label: string, placeholder: string, kind?: Spec['kind']) => Spec} */
const short = (path, label, placeholder, kind) => ({
  path,
  label,
  kind,
  size: 'third',
  attributes: { placeholder },
});

/** @type {Section[]} */
const TOPIC = [
  { title: 'Limits', specs: limits('', 'Concurrency', 'Rate', 'no limit') },
  {
    title: 'Groups',
    specs: [
      ...limits('groups.', "Each group's concurrency", "Each group's rate", 'no limit'),
      { path: 'groups.ordered', label: "Run each group's jobs in order", kind: FLAG },
    ],
  },
  {
    title: 'Retries',
    specs: [
      {
        path: 'retry',
        label: 'Use a retry policy of its own',
        kind: SWITCH,
        hint: 'For jobs that have none',
      },
      short('retry.maxAttempts', 'Attempts', '25', NUMBER),
      short('retry.initial', 'First wait', '1s'),
      short('retry.max', 'Longest wait', '6h'),
      {
        path: 'retry.backoff',
        label: 'Backoff',
        size: 'third',
        choices: ['', 'exponential', 'linear', 'fixed'],
      },
      short('retry.jitter', 'Jitter', '0.2', NUMBER),
      short('retry.delays', 'Or a list of waits', '1m, 1h', LIST),
    ],
  },
  {
    title: 'Breaker',
    specs: [
      {
        path: 'breaker',
        label: 'Hold the jobs for a host that is down',
        kind: SWITCH,
        hint: 'They then use no attempts',
      },
      short('breaker.failures', 'Failures in a row', '5', NUMBER),
      short('breaker.probe', 'Probe every', '10s'),
      short('breaker.giveUp', 'Give up after', '3d'),
    ],
  },
  {
    title: 'Window',
    specs: [
      { path: 'window', label: 'Start jobs only in certain hours', kind: SWITCH },
      short('window.days', 'Days', 'MON-FRI'),
      short('window.from', 'From', '09:00'),
      short('window.to', 'To', '18:00'),
      { path: 'window.zone', label: 'Time zone', size: 'half', initial: ZONE },
    ],
  },
  {
    title: 'Attempts and finished jobs',
    specs: [
      short('timeout', 'Timeout of an attempt', '20s with a URL'),
      short('retention', 'Keep done jobs for', '1d'),
      short('deadRetention', 'Keep dead jobs for', '30d'),
      { path: 'eraseBody', label: "Erase a job's body and headers once it is done", kind: FLAG },
      {
        path: 'onDead',
        label: 'Follower of dead jobs',
        kind: JSON_OBJECT,
        hint: 'A job as JSON, such as {"topic": "alerts"}',
        attributes: { rows: 3 },
      },
    ],
  },
];

/** @param {PageProps} props */
export function TopicSettingsPage({ parameters: { topic = '' } }) {
  return html`<${Settings} title="Settings of ${topic}" path=${topicPath(topic)} sections=${TOPIC} back=${link('topic', { topic })} hasDryRun />`;
}

/** @param {PageProps} props */
export function GroupLimitsPage({ parameters: { topic = '', group = '' } }) {
  const sections = [{ specs: limits('', 'Concurrency', 'Rate', "the topic's for each group") }];
  return html`<${Settings} title="Limits of ${group}" path=${groupPath({ topic, group })} sections=${sections} back=${link('group', { topic, group })} />`;
}

/** @param {{ title: string, path: string, sections: Section[], back: string, hasDryRun?: boolean }} props */
function Settings({ title, path, sections, back, hasDryRun }) {
  /** @type {Reading<Values>} */
  const { data, error } = useReading(path);
  const reload = () => get(path);
  /** @type {(values: Values, current: Values) => Promise<void>} */
  async function save(values, current) {
    const patch = changes(current, values);
    if (hasDryRun && !(await isMeant(await call('PATCH', `${path}?dryRun=true`, patch), 'Save'))) return;
    await call('PATCH', path, patch);
    notify('Saved');
    go(back);
  }
  return data
    ? form({ key: path, title, action: 'Save', original: data, sections: () => sections, reload, save, back })
    : html`<${Pending} error=${error} />`;
}
