// The table of topics.
import { change } from './actions.js';
import { call, topicPath } from './api.js';
import { latenessOf } from './lateness.js';
import { limitsOf } from './policies.js';
import { html, useState } from './preact.js';
import { link } from './router.js';
import { Time, msSince, now, span } from './time.js';
import { Card, Pending } from './widgets.js';
import { STATES, capitalised, number, total } from './words.js';

const SHOWN_STATES = STATES.filter((state) => state !== 'cancelled');

export function Topics({ title = 'Topics', topics, countedAt, withheld, may, children }) {
  const note = withheld
    ? html`<span class="warn">held in place; there is news</span>`
    : msSince(countedAt) > 10_000 && html`counted <${Time} at=${countedAt} />`;
  return html`
    <${Card} title=${title} tools=${html`<span class="muted">${note}</span>`}>
      <table class="rows topics">
        <thead>
          <tr>
            <th class="name">Topic</th>
            ${SHOWN_STATES.map((state) => html`<th class="number">${capitalised(state)}</th>`)}
            <th class="late">Status</th>
            <th class="limits">Limits</th>
            ${may.configureTopics && html`<th class="actions"><span class="unseen">Actions</span></th>`}
          </tr>
        </thead>
        <tbody>
          ${topics.map(
            (topic) => html`<${Row} key=${topic.name} topic=${topic} countedAt=${countedAt} may=${may} />`,
          )}
        </tbody>
      </table>
      ${topics.length === 0 && html`<${Pending}>No topic matches.<//>`}
      ${children}
    <//>`;
}

function Row({ topic, countedAt, may }) {
  // In a large store the counts that follow a change can be older than it.
  const [own, setOwn] = useState();
  const paused = own?.at > Date.parse(countedAt) ? own.paused : topic.paused;
  const toggle = () =>
    change(async () => {
      await call('PATCH', topicPath(topic.name), { paused: !paused });
      setOwn({ paused: !paused, at: now() });
    });
  const lateness = latenessOf(topic, countedAt);
  const retrying = topic.retrying > 0 && `${number(topic.retrying)}${topic.retryingExact ? '' : '+'} retrying`;
  const limits = limitsOf(topic);
  return html`
    <tr class=${topic.gone ? 'gone' : ''}>
      <th scope="row" class="name">
        <a href=${link('topic', { topic: topic.name })} title=${topic.name}>${topic.name}</a>
        ${paused && html`<span class="state paused">paused</span>`}
      </th>
      ${SHOWN_STATES.map(
        (state) => html`
          <td class="number" data-label=${state}>
            <a
              class=${topic.counts[state] === 0 ? 'faint' : state === 'dead' ? 'bad' : 'plain'}
              href=${link('jobs', { topic: topic.name, state })}
              aria-label="${total([topic.counts[state]])} ${state} in ${topic.name}"
              >${total([topic.counts[state]])}${topic.countsExact || may.seeAllGroups ? '' : '+'}</a>
          </td>`,
      )}
      <td class="late warn">
        ${lateness > 0 && html`<${Time} at=${topic.oldestReadyAt}>${span(lateness)} late<//>`}
        ${retrying && html`<a class="plain" href=${link('jobs', { topic: topic.name, retrying: true })}>${retrying}</a>`}
        ${!lateness && !retrying && html`<span class="faint">on time</span>`}
      </td>
      <td class="limits ${limits ? '' : 'faint'}">${limits || 'no limits'}</td>
      ${may.configureTopics &&
      html`<td class="actions"><button onClick=${toggle} title=${topic.name}>${paused ? 'Resume' : 'Pause'}</button></td>`}
    </tr>`;
}
