// A table whose rows become cards on a narrow screen.
import { useSteady } from './live.js';
import { html } from './preact.js';
import { Pending } from './widgets.js';

/**
 * The first column heads its row. One of the kind `actions` shows no title.
 *
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => unknown} cell
 * @property {'number' | 'actions' | 'wide'} [kind]
 */

/**
 * @template Row
 * @typedef {object} TableProps
 * @property {Row[] | undefined} rows undefined while they load
 * @property {(row: Row) => string} keyOf
 * @property {(Column<Row> | false)[]} columns
 * @property {string} empty what to say if there are no rows
 * @property {Error} [error]
 * @property {string} [key] rows are held in place only while this stays the same
 */

/**
 * @template Row
 * @param {TableProps<Row>} props
 */
export const table = (props) => html`<${Table} ...${props} />`;

/**
 * @template Row
 * @param {TableProps<Row>} props
 */
function Table({ rows, keyOf, columns, empty, error }) {
  const steady = /** @type {(Row & { gone?: boolean })[] | undefined} */ (useSteady(rows, keyOf));
  if (!steady?.length) return html`<${Pending} error=${error}>${steady && empty}<//>`;
  const shown = columns.filter((column) => column !== false);
  /** @param {Row} row */
  const cellsOf = (row) =>
    shown.map(({ title, kind, cell }, i) =>
      i === 0
        ? html`<th scope="row">${cell(row)}</th>`
        : html`<td class=${kind} data-label=${title}>${cell(row)}</td>`,
    );
  return html`
    <table class="rows listing">
      <thead>
        <tr>
          ${shown.map(({ title, kind }) => html`<th class=${kind}><span class=${kind === 'actions' ? 'unseen' : ''}>${title}</span></th>`)}
        </tr>
      </thead>
      <tbody>
        ${steady.map((row) => html`<tr key=${keyOf(row)} class=${row.gone ? 'gone' : ''}>${cellsOf(row)}</tr>`)}
      </tbody>
    </table>`;
}
