// The hosts that topics' breakers have found down.
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { DownHost } from './wire.js' */
import { toTopic } from './links.js';
import { Paging, pageOf } from './paging.js';
import { html } from './preact.js';
import { useReading } from './reading.js';
import { link } from './router.js';
import { table } from './table.js';
import { Time, msSince, span } from './time.js';
import { Heading } from './widgets.js';

/** @type {(topic?: string) => Reading<DownHost[]>} */
export function useHosts(topic) {
  /** @type {Reading<{ hosts: DownHost[] }>} */
  const { data, error } = useReading('v1/hosts');
  return { data: data?.hosts.filter((host) => !topic || host.topic === topic), error };
}

/** @param {PageProps} props */
export function HostsPage({ parameters }) {
  const { data, error } = useHosts(parameters.topic);
  const page = data && pageOf(data, parameters.after);
  return html`
    <${Heading} above=${parameters.topic && toTopic(parameters.topic)} title="Hosts that are down" />
    <section class="card" aria-label="Hosts">
      ${table({
        key: link('hosts', parameters),
        rows: page?.rows,
        error,
        empty: 'None is known to be down. Only a topic with a breaker keeps track of that.',
        keyOf: ({ topic, host }) => `${topic} ${host}`,
        columns: [
          {
            title: 'Host',
            cell: ({ topic, host }) =>
              html`<a href=${link('jobs', { topic, host })} title="Its jobs">${host}</a>`,
          },
          { title: 'Topic', cell: ({ topic }) => toTopic(topic) },
          {
            title: 'Down for',
            cell: ({ downSince }) => html`<${Time} at=${downSince}>${span(msSince(downSince))}<//>`,
          },
          {
            title: 'Next probe',
            cell: ({ nextProbeAt: at }) =>
              msSince(at) > 0 ? 'with its next job' : html`<${Time} at=${at} />`,
          },
          {
            title: 'Last error',
            kind: 'wide',
            cell: ({ lastError }) => html`<span class="bad">${lastError}</span>`,
          },
        ],
      })}
      <${Paging} page="hosts" parameters=${parameters} next=${page?.next} />
    </section>`;
}
