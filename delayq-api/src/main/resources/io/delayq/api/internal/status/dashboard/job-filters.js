// The form that narrows the list of jobs.
/** @import { Filters } from './bulk.js' */
import { Suggestions, TextFilter } from './filters.js';
import { html, useState } from './preact.js';
import { go, link } from './router.js';

const FORM = 'job-filters';

/**
 * Applies what is typed, and gives the filters that then hold.
 *
 * @type {(filters: Filters) => Filters}
 */
export function applyTyped(filters) {
  const fields = new FormData(document.forms.namedItem(FORM) ?? undefined);
  // A name that came by a link may end in a space, and is another name without it.
  const touched = [...fields].filter(([name, value]) => value !== Object(filters)[name]);
  /** @type {Filters} */
  const typed = Object.fromEntries(touched.map(([name, value]) => [name, String(value).trim()]));
  const next = { ...filters, ...typed, topic: typed.topic || filters.topic };
  if (link('jobs', next) !== link('jobs', filters)) go(link('jobs', next));
  return next;
}

/** @param {{ filters: Filters, topics: { name: string }[] }} props */
export function JobFilters({ filters, topics }) {
  const [typedTopic, setTypedTopic] = useState('');
  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    applyTyped(filters);
  }
  /** @param {InputEvent & { target: HTMLInputElement }} event */
  function onInput({ target: { name, value }, inputType = 'insertReplacementText' }) {
    if (name === 'topic') setTypedTopic(value.trim());
    const isChosen = name === 'topic' ? inputType === 'insertReplacementText' : value === '';
    if (isChosen) applyTyped(filters);
  }
  return html`
    <form id=${FORM} class="filters" role="search" aria-label="Filters" onSubmit=${onSubmit} onInput=${onInput}>
      <${TextFilter} name="topic" label="Topic" value=${filters.topic} list="topics" />
      <${TextFilter} name="idPrefix" label="Id or prefix" value=${filters.idPrefix} />
      <${TextFilter} name="group" label="Group" value=${filters.group} />
      <${TextFilter} name="host" label="Host" value=${filters.host} />
      <input type="submit" class="button" value="Filter" />
      <${Suggestions} id="topics" rows=${topics} typed=${typedTopic} />
    </form>`;
}
