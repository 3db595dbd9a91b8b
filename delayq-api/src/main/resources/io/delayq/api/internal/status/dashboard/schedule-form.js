// The form that creates or changes a schedule, with its next instants shown as one types.
/** @import { Section } from './form.js' */
/** @import { Spec, Typed, Values } from './form-values.js' */
/** @import { Reading } from './reading.js' */
/** @import { May, PageProps } from './session.js' */
/** @import { Schedule, Schedules } from './wire.js' */
import { isMeant } from './actions.js';
import { call, get, newKey, schedulePath } from './api.js';
import { JSON_OBJECT, changes, invalid } from './form-values.js';
import { form } from './form.js';
import { Instants } from './instants.js';
import { asJob, requestSpecs } from './job-fields.js';
import { html, useRef } from './preact.js';
import { usePreview, useReading } from './reading.js';
import { go, link } from './router.js';
import { ZONE } from './time.js';
import { Cautions, Pending } from './widgets.js';
import { capitalised } from './words.js';

/** A cron expression has five fields or more, or is a shorthand. */
const INTERVAL = /^(?:@?every\s+(.+)|rate\((.+)\)|(\d[\d.]*\s*[a-z]+(?:,?\s*\d[\d.]*\s*[a-z]+)?))$/i;

/** @type {Spec} */
const NAME = {
  path: 'name',
  label: 'Name',
  size: 'half',
  hint: 'Such as nightly-report',
  attributes: { required: true },
};

const HIDDEN =
  "Your token does not show the stored headers, body or URL's query. Each stays if you leave it empty, and is replaced whole if you fill it in.";

/** @param {PageProps} props */
export function ScheduleFormPage({ parameters: { name, topic }, may }) {
  return name ? html`<${Change} name=${name} may=${may} />` : html`<${Create} topic=${topic} may=${may} />`;
}

/** @param {{ topic?: string, may: May }} props */
function Create({ topic, may }) {
  const standIn = useRef({
    name: newKey(),
    topic: may.example.topic,
    job: { group: may.example.group },
  }).current;
  const sent = useRef('');
  /** @param {Values} values */
  async function save(values) {
    const name = String(values.name ?? '');
    const { schedules } = /** @type {Schedules} */ (await get('v1/schedules'));
    // A PUT would replace it. One that this form has sent may have lost only its reply.
    if (name !== sent.current && schedules.some((other) => other.name === name)) {
      throw invalid('name', `there is a schedule ${name} already; edit it, or choose another name`);
    }
    if (!(await isMeant(await dryRun(name, definitionOf(values)), 'Create'))) return;
    sent.current = name;
    await call('PUT', schedulePath(name), definitionOf(values));
    go(link('schedule', { name }));
  }
  const original = { topic, zone: ZONE, job: { method: 'POST' } };
  const sections = sectionsOf([NAME], original, standIn, may);
  return form({
    title: 'Create a schedule',
    action: 'Create',
    original,
    sections,
    save,
    back: link('schedules'),
  });
}

/** @param {{ name: string, may: May }} props */
function Change({ name, may }) {
  /** @type {Reading<Schedule>} */
  const { data, error } = useReading(schedulePath(name));
  if (!data) return html`<${Pending} error=${error} />`;
  const back = link('schedule', { name });
  /** @type {(values: Values, current: Values) => Promise<void>} */
  async function save(values, current) {
    const definition = definitionOf(values);
    if (!(await isMeant(await dryRun(name, definition), 'Save'))) return;
    const patch = changes(definitionOf(current), definition);
    // A PATCH cannot clear these, but can name their defaults.
    if (definition.cron && patch.dialect === null) patch.dialect = 'unix';
    if (definition.cron && patch.zone === null && !String(definition.cron).includes('TZ='))
      patch.zone = 'UTC';
    await call('PATCH', schedulePath(name), patch);
    go(back);
  }
  const original = valuesOf(data);
  return form({
    key: name,
    title: `Edit ${name}`,
    action: 'Save',
    original,
    sections: sectionsOf([], original, data, may),
    reload: async () => valuesOf(await get(schedulePath(name))),
    save,
    back,
  });
}

/** @typedef {{ name: string, topic: string, job: object }} StandIn for what a preview needs besides the timing */

/** @type {(first: Spec[], original: Values, standIn: StandIn, may: May) => (typed: Typed) => Section[]} */
const sectionsOf = (first, original, standIn, may) => (typed) => [
  {
    specs: [
      ...first,
      {
        path: 'topic',
        label: 'Topic',
        size: 'half',
        hint: 'Where its jobs go',
        attributes: { required: true },
      },
    ],
  },
  {
    title: 'When',
    specs: [
      {
        path: 'runs',
        label: 'Runs',
        aliases: ['cron', 'every'],
        hint: 'A cron expression such as 30 2 * * *, or an interval such as every 5m',
        attributes: { required: true },
      },
      {
        path: 'zone',
        label: 'Time zone',
        size: 'half',
        hint: 'Of a cron expression',
        attributes: { placeholder: 'UTC' },
      },
      {
        path: 'dialect',
        label: 'Dialect',
        size: 'half',
        hint: 'The scheduler that it was written for',
        choices: ['', 'unix', 'spring', 'quartz', 'aws'],
      },
    ],
    footer: html`<${Preview} timing=${timingOf({ ...original, ...typed })} standIn=${standIn} />`,
  },
  {
    title: 'Its job',
    specs: [
      ...requestSpecs('job.', may),
      {
        path: 'rest',
        label: 'Other fields',
        kind: JSON_OBJECT,
        hint: 'As JSON, such as {"timeout": "1m"}',
        attributes: { rows: 3 },
      },
    ],
    footer:
      original.name && !may.seeBodies && html`<div class="field"><${Cautions} warnings=${[HIDDEN]} /></div>`,
  },
  {
    title: 'When it falls behind',
    specs: [
      {
        path: 'misfire',
        label: 'Missed times',
        size: 'half',
        hint: 'A job for the latest, for none, or for each',
        choices: ['once', 'skip', 'all'],
      },
      {
        path: 'overlap',
        label: 'Overlap',
        size: 'half',
        hint: 'While its last job is unfinished',
        choices: ['allow', 'skip'],
      },
    ],
  },
];

/** @param {{ timing: Values, standIn: StandIn }} props */
function Preview({ timing, standIn: { name, topic, job } }) {
  const typed = timing.cron || timing.every ? JSON.stringify(timing) : '';
  const { data, error, isStale } = usePreview(typed, () => dryRun(name, { ...timing, topic, job }));
  return html`
    <section class="preview" aria-label="Next times" aria-live="polite" aria-busy=${isStale}>
      ${error && html`<p class="bad">${capitalised(error.message)}</p>`}
      ${data && html`<${Instants} next=${data.next} zone=${data.zone} /><${Cautions} warnings=${data.warnings} />`}
    </section>`;
}

/** @type {(name: string, definition: Values) => Promise<Schedule>} */
const dryRun = (name, definition) => call('PUT', `${schedulePath(name)}?dryRun=true`, definition);

/** @type {(values: Values) => Values} */
function timingOf({ runs = '', zone = '', dialect }) {
  const text = String(runs).trim();
  const every = text.match(INTERVAL)?.slice(1).find(Boolean);
  return every
    ? { every }
    : { cron: text, zone: String(zone).trim() || undefined, dialect: dialect || undefined };
}

/** @type {(values: Values) => Values} */
function definitionOf(values) {
  const { topic, job, rest, misfire, overlap } = values;
  const given = Object.entries(asJob(Object(job))).filter(([, value]) => value !== undefined);
  return {
    ...timingOf(values),
    topic,
    job: { ...Object(rest), ...Object.fromEntries(given) },
    misfire,
    overlap,
  };
}

/** @type {(schedule: Schedule) => Values} */
function valuesOf({
  cron,
  every,
  job: { method = 'POST', url, headers, body, group, priority, ...others },
  ...schedule
}) {
  const rest = { ...others, ...(priority !== 'normal' && { priority }) };
  return {
    ...schedule,
    runs: cron ?? `every ${every}`,
    job: { method, url, headers, body, group },
    rest: Object.keys(rest).length > 0 ? rest : undefined,
  };
}
