// Small parts that several pages use.
import { html, useEffect, useRef } from './preact.js';
import { capitalised } from './words.js';

export const State = ({ state }) => html`<span class="state ${state}">${state}</span>`;

export const Card = ({ title, note, tools, children, ...rest }) => html`
  <section class="card ${rest.class ?? ''}" aria-label=${title}>
    <header>
      <div>
        <h2>${title}</h2>
        ${note && html`<p class="muted">${note}</p>`}
      </div>
      ${tools}
    </header>
    ${children}
  </section>`;

export const Heading = ({ above, title, state, children }) => html`
  <div class="heading">
    <div>
      ${above && html`<p class="muted">${above} /</p>`}
      <h1><span class="id">${title}</span>${state && html`<${State} state=${state} />`}</h1>
    </div>
    ${children && html`<div class="buttons">${children}</div>`}
  </div>`;

export const Forbidden = () => html`<${Heading} title="Not for this token" /><${Pending}>Its role or its scope leaves this page out.<//>`;

/** The server's warnings about what it was sent. */
export const Cautions = ({ warnings = [] }) =>
  warnings.map((warning) => html`<p class="warning warn"><span>${warning}</span></p>`);

/** Links of which one is current. Each choice has a `label`, an `href`, and maybe a `count`. */
export function Tabs({ label, choices }) {
  const tabs = useRef();
  // On a phone they do not all fit.
  useEffect(() => {
    const current = tabs.current.querySelector('[aria-current]');
    if (current) tabs.current.scrollLeft = current.offsetLeft - tabs.current.clientWidth / 2;
  }, []);
  return html`
    <nav class="tabs" aria-label=${label} ref=${tabs}>
      ${choices.map(
        (choice) => html`
          <a href=${choice.href} aria-current=${choice.current ? 'true' : undefined}>
            ${choice.label}${choice.count && html` <span class="count">${choice.count}</span>`}
          </a>`,
      )}
    </nav>`;
}

/** Stands in for what has not been loaded, and says why. */
export const Pending = ({ error, children }) =>
  error
    ? html`<p class="placeholder bad" role="alert">${capitalised(error.message)}</p>`
    : html`<p class="placeholder">${children ?? 'Loading…'}</p>`;

/** Names and values. Those without a value are left out. */
export const Facts = ({ entries }) => html`
  <dl class="facts">
    ${entries
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}
  </dl>`;

export const Field = ({ label, hint, children, ...rest }) => html`
  <div class="field ${rest.class ?? ''}">
    <label><span>${label}</span>${children}</label>
    ${hint && html`<p class="muted">${hint}</p>`}
  </div>`;

/** A submit handler that gets the form's fields by name. */
export const withFields = (handle) => (event) => {
  event.preventDefault();
  handle(Object.fromEntries(new FormData(event.currentTarget)));
};
