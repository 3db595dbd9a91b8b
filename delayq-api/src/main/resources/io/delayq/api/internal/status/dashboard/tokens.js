// Lists, makes and revokes stored tokens.
/** @import { Section } from './form.js' */
/** @import { Values } from './form-values.js' */
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { Token } from './wire.js' */
import { change } from './actions.js';
import { call } from './api.js';
import { Command } from './curl.js';
import { FLAG, LIST, LOCAL_TIME } from './form-values.js';
import { form } from './form.js';
import { ask, notify } from './overlays.js';
import { Paging, pageOf } from './paging.js';
import { html } from './preact.js';
import { useReading } from './reading.js';
import { go, link } from './router.js';
import { scopeOf } from './session.js';
import { table } from './table.js';
import { Time, msSince } from './time.js';
import { Cautions, Heading } from './widgets.js';

/** @type {Section[]} */
const SECTIONS = [
  {
    specs: [
      {
        path: 'name',
        label: 'Name',
        size: 'half',
        hint: 'It appears in the audit',
        attributes: { required: true },
      },
      { path: 'role', label: 'Role', size: 'half', choices: ['viewer', 'producer', 'worker', 'admin'] },
      {
        path: 'expiresAt',
        label: 'Expires',
        size: 'half',
        kind: LOCAL_TIME,
        hint: 'Optional, in your time zone',
      },
    ],
  },
  {
    title: 'Scope',
    specs: [
      {
        path: 'topics',
        label: 'Topics',
        kind: LIST,
        hint: 'Such as billing-*, mail',
        attributes: { placeholder: 'all' },
      },
      { path: 'groups', label: 'Groups', kind: LIST, size: 'half', attributes: { placeholder: 'all' } },
      {
        path: 'keys',
        label: 'Signing keys',
        kind: LIST,
        size: 'half',
        hint: 'With topics or groups, none by default',
      },
      { path: 'bodies', label: 'May see bodies, headers and results', kind: FLAG },
    ],
  },
];

export const NewTokenPage = () =>
  form({
    title: 'Make a token',
    action: 'Make token',
    original: { bodies: true },
    sections: () => SECTIONS,
    save: create,
    back: link('tokens'),
  });

/** @param {PageProps} props */
export function TokensPage({ parameters }) {
  /** @type {Reading<{ tokens: Token[] }>} */
  const { data, error } = useReading('v1/tokens');
  const page = data && pageOf(data.tokens, parameters.after);
  return html`
    <${Heading} title="Tokens"><a class="button" href=${link('new-token')}>Make a token</a><//>
    <section class="card" aria-label="Tokens">
      ${table({
        key: parameters.after,
        rows: page?.rows,
        error,
        empty: "No token is stored. Those of the server's configuration are not listed.",
        keyOf: (token) => token.name,
        columns: [
          { title: 'Token', cell: (token) => html`<strong>${token.name}</strong>` },
          { title: 'Role', cell: (token) => token.role },
          { title: 'Expires', cell: expiry },
          { title: 'Sees', kind: 'wide', cell: scopeOf },
          {
            title: 'Actions',
            kind: 'actions',
            cell: ({ name }) => html`<button title=${name} onClick=${() => revoke(name)}>Revoke</button>`,
          },
        ],
      })}
      <${Paging} page="tokens" parameters=${parameters} next=${page?.next} />
    </section>`;
}

/** @param {Token} token */
function expiry({ expiresAt: at }) {
  if (!at) return 'never';
  return msSince(at) > 0
    ? html`<span class="bad">expired <${Time} at=${at} /></span>`
    : html`<${Time} at=${at} />`;
}

/** @param {Values} values */
async function create(values) {
  /** @type {Token & { secret: string, warnings?: string[] }} */
  const { name, secret, warnings } = await call('POST', 'v1/tokens', { ...values, bodies: !!values.bodies });
  const content = html`<p class="muted">Copy it now: it is not shown again.</p><${Command} text=${secret} /><${Cautions} warnings=${warnings} />`;
  await ask({ title: `The secret of ${name}`, content });
  go(link('tokens'), { replace: true });
}

/** @param {string} name */
async function revoke(name) {
  const content = html`<p class="muted">Whoever uses it is refused from then on. This cannot be undone.</p>`;
  if (!(await ask({ title: `Revoke ${name}?`, content, action: 'Revoke token', dangerous: true }))) return;
  await change(async () => {
    await call('DELETE', `v1/tokens/${encodeURIComponent(name)}`);
    notify(`Revoked ${name}`);
  });
}
