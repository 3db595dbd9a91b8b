// Controls that narrow a list. Their values live in the URL.
/** @import { PageProps } from './session.js' */
import { html, useLayoutEffect, useRef } from './preact.js';
import { go, link } from './router.js';

const MOST_SUGGESTED = 50;

/**
 * Gives one parameter of a page a new value, and goes back to the start of its list.
 *
 * @param {string} page
 * @param {PageProps['parameters']} parameters
 * @param {string} name
 * @returns {(value: string) => void}
 */
export const setterOf = (page, parameters, name) => (value) =>
  go(link(page, { ...parameters, after: undefined, back: undefined, [name]: value }), { replace: true });

/** @param {{ label: string, value?: string, onChange?: (value: string) => void, name?: string, list?: string }} props */
export function TextFilter({ label, value = '', onChange, ...attributes }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => {
    // While the user types the URL lags behind the keys, and must not undo them.
    const isTyping = onChange && input.current === document.activeElement;
    if (input.current && !isTyping) input.current.value = value;
  }, [value]);
  const onInput = () => onChange?.(input.current?.value.trim() ?? '');
  return html`<input ref=${input} type="search" aria-label=${label} placeholder=${label} autocomplete="off" onInput=${onInput} ...${attributes} />`;
}

/** @param {{ label: string, value: string, choices: Map<string, { label: string }>, onChange: (value: string) => void }} props */
export const Choice = ({ label, value, choices, onChange }) => html`
  <select aria-label=${label} onChange=${(/** @type {{ target: HTMLSelectElement }} */ event) => onChange(event.target.value)}>
    ${[...choices].map(([name, choice]) => html`<option value=${name} selected=${name === value}>${choice.label}</option>`)}
  </select>`;

/**
 * @template {{ name: string }} Row
 * @param {Row[]} rows
 * @param {string} [part] in any letter case
 */
export function named(rows, part = '') {
  const wanted = part.toLowerCase();
  return rows.filter((row) => row.name.toLowerCase().includes(wanted));
}

/**
 * The first few names that contain what was typed, since a browser is slow to offer thousands.
 *
 * @param {{ id: string, rows: { name: string }[], typed?: string }} props
 */
export const Suggestions = ({ id, rows, typed }) => html`
  <datalist id=${id}>
    ${named(rows, typed)
      .slice(0, MOST_SUGGESTED)
      .map(({ name }) => html`<option key=${name} value=${name} />`)}
  </datalist>`;
