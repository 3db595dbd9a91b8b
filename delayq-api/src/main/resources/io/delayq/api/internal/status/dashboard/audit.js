// Who changed what.
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { AuditEntry, AuditPage } from './wire.js' */
import { query } from './api.js';
import { toGroup, toSchedule, toTopic } from './links.js';
import { PAGE_SIZE, Paging } from './paging.js';
import { html } from './preact.js';
import { useReading } from './reading.js';
import { table } from './table.js';
import { Time, exact } from './time.js';
import { Heading } from './widgets.js';
import { number } from './words.js';

/** @type {Partial<Record<string, string>>} */
const DEEDS = {
  configure_topic: 'Changed settings',
  delete_topic: 'Erased the topic',
  redrive: 'Retried jobs',
  purge: 'Deleted jobs',
  configure_group: 'Changed a group',
  delete_group: 'Erased a group',
  save_schedule: 'Saved a schedule',
  run_schedule: 'Ran a schedule',
  delete_schedule: 'Deleted a schedule',
  save_key: 'Saved a key',
  delete_key: 'Deleted a key',
  create_token: 'Made a token',
  revoke_token: 'Revoked a token',
};

/** @param {PageProps} props */
export function AuditTrail({ parameters }) {
  const path = `v1/audit${query({ limit: PAGE_SIZE, after: parameters.after })}`;
  /** @type {Reading<AuditPage>} */
  const { data, error } = useReading(path);
  // Entries have no ids, and two can be alike.
  const rows = data?.entries.map((entry, i, all) => ({
    ...entry,
    id: `${entry.at} ${all.findLastIndex(({ at }) => at === entry.at) - i}`,
  }));
  return html`
    <${Heading} title="Audit" />
    <section class="card" aria-label="Audit">
      ${table({
        key: path,
        rows,
        error,
        empty: data?.next ? 'None on this page.' : 'Nothing was changed in the last 90 days.',
        keyOf: (entry) => entry.id,
        columns: [
          { title: 'What', cell: ({ action }) => html`<strong>${DEEDS[action] ?? action}</strong>` },
          { title: 'Topic', cell: ({ topic }) => topic && toTopic(topic) },
          { title: 'Details', cell: targetOf },
          {
            title: 'Jobs',
            kind: 'number',
            cell: ({ count }) => (count === undefined ? undefined : number(count)),
          },
          { title: 'By', cell: ({ by }) => by ?? html`<span class="muted">no name</span>` },
          {
            title: 'When',
            cell: ({ at }) => html`<${Time} at=${at} /><small class="whole">${exact(at)}</small>`,
          },
        ],
      })}
      <${Paging} page="audit" parameters=${parameters} next=${data?.next} />
    </section>`;
}

/** @param {AuditEntry} entry */
function targetOf({ action, topic, target }) {
  if (target && topic && action === 'configure_group') return toGroup({ topic, group: target });
  return target && ['save_schedule', 'run_schedule'].includes(action) ? toSchedule(target) : target;
}
