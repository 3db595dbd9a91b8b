// Pages of a list. The API's cursors lead only forward, so the URL keeps the way back.
/** @import { PageProps } from './session.js' */
import { html } from './preact.js';
import { link } from './router.js';

export const PAGE_SIZE = 50;

const MOST_REMEMBERED = 100;

// A group's name is its own cursor. No name is a dot, or has a line break.
const FIRST = '.';
const SEPARATOR = '\n';

/**
 * @param {object} props
 * @param {string} props.page
 * @param {PageProps['parameters']} props.parameters
 * @param {string | null} [props.next]
 * @param {unknown} [props.children] a note
 */
export function Paging({ page, parameters: { after, back, ...filters }, next, children }) {
  if (!after && !next) return null;
  const trail = back?.split(SEPARATOR) ?? [];
  /** @param {string[]} cursors of the pages up to the one that is wanted */
  const to = (cursors) => {
    const last = cursors.at(-1);
    const before = cursors.slice(-MOST_REMEMBERED, -1).join(SEPARATOR);
    return link(page, last === FIRST ? filters : { ...filters, after: last, back: before });
  };
  return html`
    <nav class="paging" aria-label="Pages of the list">
      <span class="muted">${children}</span>
      ${after && html`<a key="first" href=${link(page, filters)}>First page</a>`}
      ${trail.length > 0 && html`<a key="previous" href=${to(trail)}>Previous page</a>`}
      ${next && html`<a key="next" href=${to([...trail, after ?? FIRST, next])}>Next page</a>`}
    </nav>`;
}

/**
 * A page of a list that has come whole, with its offset as the cursor.
 *
 * @template Row
 * @param {Row[]} all
 * @param {string | undefined} after
 */
export function pageOf(all, after) {
  const from = Math.max(0, Number(after) || 0);
  const to = from + PAGE_SIZE;
  return { rows: all.slice(from, to), next: to < all.length ? String(to) : undefined };
}
