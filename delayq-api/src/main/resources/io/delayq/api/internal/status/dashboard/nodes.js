// The servers and embedded nodes on the store.
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { ListedNode, Node } from './wire.js' */
import { toTopic } from './links.js';
import { Paging, pageOf } from './paging.js';
import { html } from './preact.js';
import { useReading } from './reading.js';
import { table } from './table.js';
import { Time } from './time.js';
import { Heading } from './widgets.js';

const MOST_NAMED = 10;

/** @param {PageProps & { node?: Node }} props */
export function NodesPage({ parameters, node: answering }) {
  /** @type {Reading<{ nodes: ListedNode[] }>} */
  const { data, error } = useReading('v1/nodes');
  const page = data && pageOf(data.nodes, parameters.after);
  return html`
    <${Heading} title="Nodes" />
    <section class="card" aria-label="Nodes">
      ${table({
        key: parameters.after,
        rows: page?.rows,
        error,
        empty: 'No node has reported yet.',
        keyOf: (node) => `${node.name} ${node.startedAt}`,
        columns: [
          {
            title: 'Node',
            cell: ({ name }) =>
              html`<strong>${name}</strong>${name === answering?.name && html`<small>answers this page</small>`}`,
          },
          { title: 'Version', cell: (node) => node.version },
          { title: 'Started', cell: (node) => html`<${Time} at=${node.startedAt} />` },
          { title: 'Last reported', cell: (node) => html`<${Time} at=${node.seenAt} />` },
          { title: 'Calls URLs', cell: (node) => (node.delivers ? 'yes' : 'no') },
          { title: 'Has handlers for', kind: 'wide', cell: handled },
        ],
      })}
      <${Paging} page="nodes" parameters=${parameters} next=${page?.next} />
    </section>`;
}

/** @param {ListedNode} node */
function handled({ topics }) {
  const links = topics.slice(0, MOST_NAMED).map((topic, i) => html`${i > 0 && ', '}${toTopic(topic)}`);
  return topics.length === 0
    ? 'no topic'
    : [links, topics.length > MOST_NAMED && ` and ${topics.length - MOST_NAMED} more`];
}
