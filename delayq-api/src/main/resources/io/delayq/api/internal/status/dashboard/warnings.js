// Names the troubles that the counts show.
import { latenessOf } from './lateness.js';
import { html } from './preact.js';
import { link } from './router.js';
import { span } from './time.js';
import { capitalised, number, sum, total } from './words.js';

/** A worker between two claims holds nothing either. */
const NO_WORKER_AFTER_MS = 10_000;
const STUCK_AFTER_MS = 60_000;
const MOST_NAMED = 3;

export function warningsOf({ topics, risks, countedAt }, hosts) {
  const waited = (since) => (since ? Date.parse(countedAt) - Date.parse(since) : 0);
  const down = new Set(hosts?.map((host) => host.topic));
  const downCount = new Set(hosts?.map((host) => host.host)).size;
  const free = topics.filter((topic) => !topic.paused && !topic.rate && !down.has(topic.name));
  const held = topics.filter((topic) => topic.paused && latenessOf(topic, countedAt));
  const failing = topics.filter((topic) => topic.retrying > 0);
  const retrying = sum(failing.map((topic) => topic.retrying));
  const unattended = free.filter((topic) => waited(topic.awaitsWorkerSince) > NO_WORKER_AFTER_MS);
  const stuck = free.filter(
    (topic) =>
      !topic.awaitsWorkerSince && topic.counts.running === 0 && waited(topic.oldestReadyAt) > STUCK_AFTER_MS,
  );
  const dead = topics.filter((topic) => topic.counts.dead > 0);
  const deadCounts = dead.map((topic) => topic.counts.dead);
  const longest = Math.max(...unattended.map((topic) => waited(topic.awaitsWorkerSince)));
  return [
    downCount > 0 && {
      key: 'hosts',
      tone: 'bad',
      title: downCount === 1 ? '1 host is down' : `${number(downCount)} hosts are down`,
      text: html`Jobs wait in ${named([...down].map((name) => ({ name })), {})}. <a href=${link('hosts')}>See which</a>.`,
    },
    held.length > 0 && {
      key: 'paused',
      title: 'Paused',
      text: html`Jobs are overdue in ${named(held, { state: 'ready' })}, and wait until you resume.`,
    },
    unattended.length > 0 && {
      key: 'no-worker',
      title: 'No worker',
      text: html`Jobs without a URL have waited up to ${span(longest)} in ${named(unattended, { state: 'ready' })}, and no handler or pull worker holds any.`,
    },
    stuck.length > 0 && {
      key: 'stuck',
      title: 'Not delivered',
      text: html`Jobs are overdue in ${named(stuck, { state: 'ready' })}, and none is running. Each one's page tells why.`,
    },
    retrying > 0 && {
      key: 'retrying',
      title: `${number(retrying)}${failing.every((topic) => topic.retryingExact) ? '' : '+'} retrying`,
      text: html`Jobs have failed in ${named(failing, { retrying: true })}, and wait for another attempt.`,
    },
    dead.length > 0 && {
      key: 'dead',
      tone: 'bad',
      title: `${total(deadCounts)} dead ${sum(deadCounts) === 1 ? 'job' : 'jobs'}`,
      text: html`Given up in ${named(dead, { state: 'dead' })}. They run again only if you retry them.`,
    },
    ...risks.map((risk) => ({
      key: risk,
      title: titleOf(risk),
      text: `${capitalised(risk)}.`,
    })),
  ].filter(Boolean);
}

export const Warning = ({ title, text, tone = 'warn', gone }) =>
  html`<p class="warning ${tone} ${gone ? 'gone' : ''}"><strong>${title}</strong><span>${text}</span></p>`;

function titleOf(risk) {
  if (risk.startsWith('the store is full')) return 'No room';
  return risk.startsWith('the tables are open') ? 'Open to the web' : 'The store is not durable';
}

function named(topics, filters) {
  const links = topics
    .slice(0, MOST_NAMED)
    .map(({ name }, i) => html`${i > 0 && ', '}<a href=${link('jobs', { topic: name, ...filters })}>${name}</a>`);
  return [links, topics.length > MOST_NAMED && ` and ${topics.length - MOST_NAMED} more`];
}
