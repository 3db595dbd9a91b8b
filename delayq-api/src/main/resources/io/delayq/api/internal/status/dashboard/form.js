// A page that edits one object.
/** @import { Spec, Typed, Values } from './form-values.js' */
/** @import { Refusal } from './api.js' */
import { SWITCH, edited, textOf } from './form-values.js';
import { html, useRef, useState } from './preact.js';
import { Field } from './widgets.js';
import { capitalised } from './words.js';

/** @typedef {{ title?: string, specs: Spec[], footer?: unknown }} Section */

/**
 * @typedef {object} FormProps
 * @property {string} title
 * @property {string} action the button's name
 * @property {Values} original read once, so that a refresh does not disturb the typing
 * @property {(typed: Typed) => Section[]} sections gets the fields that have been typed in
 * @property {() => Promise<Values>} [reload] reads it again at a save, since a PATCH replaces a nested object whole
 * @property {(values: Values, current: Values) => Promise<unknown>} save
 * @property {string} [back] where to go instead
 * @property {string} [key]
 */

/** @param {FormProps} props */
export const form = (props) => html`<${Form} ...${props} />`;

/** @param {FormProps} props */
function Form({ title, action, original: loaded, sections: sectionsOf, reload, save, back }) {
  const [original] = useState(loaded);
  const [typed, setTyped] = useState(/** @type {Typed} */ ({}));
  const [complaint, setComplaint] = useState('');
  const isSending = useRef(false);
  const sections = sectionsOf(typed);
  const specs = sections.flatMap((section) => section.specs);

  /** @param {Event & { currentTarget: HTMLFormElement }} event */
  async function onSubmit(event) {
    event.preventDefault();
    if (isSending.current) return;
    const element = event.currentTarget;
    isSending.current = true;
    setComplaint('');
    try {
      const texts = typedIn(element);
      const current = (await reload?.()) ?? original;
      await save(edited(specs, texts, original, current), current);
    } catch (failure) {
      const { message, field } = /** @type {Refusal} */ (failure);
      setComplaint(message);
      const control = element.querySelector(`[name="${specNamed(specs, field)?.path}"]`);
      if (control instanceof HTMLElement) control.focus();
    } finally {
      isSending.current = false;
    }
  }

  return html`
    <form class="editor" onSubmit=${onSubmit} onInput=${(/** @type {{ currentTarget: HTMLFormElement }} */ event) => setTyped(typedIn(event.currentTarget))}>
      <div class="heading"><h1><span class="id">${title}</span></h1></div>
      ${sections.map(
        (section) => html`
          <fieldset class="card padded">
            ${section.title && html`<legend>${section.title}</legend>`}
            ${section.specs.map((spec) => spec.view ?? html`<${Control} key=${spec.path} spec=${spec} text=${textOf(spec, original) || spec.initial} />`)}
            ${section.footer}
          </fieldset>`,
      )}
      <footer>
        ${complaint && html`<p class="bad" role="alert">${capitalised(complaint)}</p>`}
        ${back && html`<a class="button" href=${back}>Back</a>`}
        <button class="primary">${action}</button>
      </footer>
    </form>`;
}

/** @param {{ spec: Spec, text?: string }} props */
function Control({ spec: { path, label, hint, kind, choices, size, attributes }, text = '' }) {
  const common = { name: path, autocomplete: 'off', ...attributes };
  if (kind?.control === 'checkbox') {
    return html`
      <div class="field flag ${kind === SWITCH ? 'switch' : ''}">
        <label><input type="checkbox" defaultChecked=${!!text} ...${common} /><span>${label}</span></label>
        ${hint && html`<p class="muted">${hint}</p>`}
      </div>`;
  }
  const options = choices?.map(
    (choice) => html`<option value=${choice} selected=${choice === text}>${choice || 'default'}</option>`,
  );
  const control = options
    ? html`<select ...${common}>${options}</select>`
    : kind?.control === 'textarea'
      ? html`<textarea defaultValue=${text} spellcheck=${false} ...${common} />`
      : html`<input type=${kind?.control ?? 'text'} defaultValue=${text} ...${common} />`;
  return html`<${Field} label=${label} hint=${hint} class=${size}>${control}<//>`;
}

/** @param {HTMLFormElement} element */
const typedIn = (element) => /** @type {Typed} */ (Object.fromEntries(new FormData(element)));

/**
 * The field that a refusal names, or else the nearest that holds it.
 *
 * @param {Spec[]} specs
 * @param {string} [field]
 */
const specNamed = (specs, field = '') =>
  specs.findLast(({ path, aliases = [] }) =>
    [path, ...aliases].some((name) => `${field}.`.replace('[', '.').startsWith(`${name}.`)),
  );
