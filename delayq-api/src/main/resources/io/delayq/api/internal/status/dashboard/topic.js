// The page of one topic.
/** @import { Reading } from './reading.js' */
/** @import { PageProps } from './session.js' */
/** @import { Topic } from './wire.js' */
import { topicPath } from './api.js';
import { Counts, PauseButton } from './controls.js';
import { Groups } from './groups.js';
import { useHosts } from './hosts.js';
import { toTopic } from './links.js';
import { hours, limitsOf, policy } from './policies.js';
import { html } from './preact.js';
import { useReading } from './reading.js';
import { link } from './router.js';
import { now } from './time.js';
import { Warning, warningsOf } from './warnings.js';
import { Card, Facts, Heading, Pending } from './widgets.js';

/** @param {PageProps} props */
export function TopicPage({ parameters, may }) {
  const { topic: name = '' } = parameters;
  /** @type {Reading<Topic>} */
  const { data: topic, error } = useReading(topicPath(name));
  const hosts = useHosts(name).data;
  const heading = html`
    <${Heading} above=${html`<a href=${link('topics')}>Topics</a>`} title=${name} state=${topic?.paused && 'paused'}>
      <a class="button" href=${link('jobs', { topic: name })}>Jobs</a>
      ${topic && may.configureTopics && html`<${PauseButton} path=${topicPath(name)} of=${topic} /><a class="button" href=${link('topic-settings', { topic: name })}>Edit settings</a>`}
    <//>`;
  if (!topic) return html`${heading}<${Pending} error=${error} />`;
  const warnings = warningsOf(
    { topics: [topic], risks: [], countedAt: new Date(now()).toISOString() },
    hosts,
  );
  const { delayed, ready, running, done, dead } = topic.counts;
  return html`
    ${heading}
    <${Counts} counts=${{ delayed, ready, running, retrying: topic.retrying, done, dead }} isExact=${topic.countsExact && topic.retryingExact} filters=${{ topic: name }} />
    ${warnings.length > 0 && html`<section class="warnings" aria-label="Warnings">${warnings.map((warning) => html`<${Warning} ...${warning} />`)}</section>`}
    <${Groups} topic=${topic} parameters=${parameters} may=${may} />
    <${Card} title="Settings"><${Facts} entries=${settingsOf(topic)} /><//>`;
}

/** @param {Topic} topic */
const settingsOf = ({ groups, retry, breaker, window, onDead, ...topic }) => [
  ['Limits', limitsOf(topic) || 'none'],
  [
    'For each group',
    [groups?.ordered && 'in order', limitsOf(groups)].filter(Boolean).join(', ') || 'no limits',
  ],
  ['Retries', retry ? policy(retry) : 'the default'],
  ['Timeout', topic.timeout ?? 'the default'],
  [
    'Breaker',
    breaker
      ? `opens after ${breaker.failures} failures, probes every ${breaker.probe}, gives up after ${breaker.giveUp}`
      : 'off',
  ],
  ['Window', window ? hours(window) : 'always open'],
  ['When a job dies', onDead && html`add a job to ${toTopic(onDead.topic)}`],
  ['Keeps', `done and cancelled jobs for ${topic.retention}, dead ones for ${topic.deadRetention}`],
  ['Erases', topic.eraseBody ? "each done job's body and headers" : undefined],
];
