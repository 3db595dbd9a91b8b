// A topic's groups, found by the start of their names.
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { Group, GroupPage, Topic } from './wire.js' */
import { groupPath, query, topicPath } from './api.js';
import { PauseButton } from './controls.js';
import { TextFilter, setterOf } from './filters.js';
import { toGroup, toJob } from './links.js';
import { PAGE_SIZE, Paging } from './paging.js';
import { limitsOf } from './policies.js';
import { html } from './preact.js';
import { useReading } from './reading.js';
import { table } from './table.js';
import { Time, msSince, span } from './time.js';
import { Card, State } from './widgets.js';
import { capitalised, number } from './words.js';

/** @param {PageProps & { topic: Topic }} props */
export function Groups({ topic: { name: topic }, parameters, may }) {
  const { prefix, after } = parameters;
  const path = `${topicPath(topic)}/groups${query({ prefix, after, limit: PAGE_SIZE })}`;
  /** @type {Reading<GroupPage>} */
  const { data, error } = useReading(path);
  const find = html`<${TextFilter} label="Start of a group's name" value=${prefix} onChange=${setterOf('topic', parameters, 'prefix')} />`;
  const empty = prefix ? `No group that starts with ${prefix} has` : 'No group has';
  return html`
    <${Card} title="Groups" tools=${find}>
      ${table({
        key: path,
        rows: data?.groups,
        error,
        empty: data?.next ? 'None on this page.' : `${empty} an unfinished job or a setting.`,
        keyOf: (group) => group.name,
        columns: [
          {
            title: 'Group',
            cell: ({ name, paused }) =>
              html`${toGroup({ topic, group: name })} ${paused && html`<${State} state="paused" />`}`,
          },
          countOf('delayed'),
          countOf('ready'),
          countOf('running'),
          {
            title: 'Oldest ready',
            cell: ({ oldestReadyAt: at }) =>
              at && html`<span class="warn"><${Time} at=${at}>${span(msSince(at))} late<//></span>`,
          },
          { title: 'Head', cell: ({ head }) => head && toJob({ topic, id: head }) },
          { title: 'Own limits', cell: (group) => limitsOf(group) || undefined },
          may.administer && {
            title: 'Actions',
            kind: 'actions',
            cell: (group) =>
              html`<${PauseButton} path=${groupPath({ topic, group: group.name })} of=${group} />`,
          },
        ],
      })}
      <${Paging} page="topic" parameters=${parameters} next=${data?.next} />
    <//>`;
}

/** @type {(state: keyof Group['counts']) => import('./table.js').Column<Group>} */
const countOf = (state) => ({
  title: capitalised(state),
  kind: 'number',
  cell: ({ counts, countsExact }) => number(counts[state]) + (countsExact ? '' : '+'),
});
