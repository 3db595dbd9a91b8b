// Jobs as shell commands. Every value is quoted, so a job's text stays text in the shell too.
import { ROOT, hasToken, topicPath } from './api.js';
import { base64Of, isJsonDocument } from './body.js';
import { ask, notify } from './overlays.js';
import { html, useRef } from './preact.js';

const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const lines = (parts) => parts.filter(Boolean).join(' \\\n  ');

/** A terminal would act on these when they are pasted, or change them. */
const CONTROL = /[^\P{Cc}\n]/u;

/** In characters of up to three bytes: Linux allows an argument 128 KiB. */
const LONGEST_ARGUMENT = 40_000;

export const enqueueCommand = (topic, fields) => apiCommand('curl', `${topicPath(topic)}/jobs`, fields);
export const scheduleCommand = (name, fields) => apiCommand('curl -X PUT', `v1/schedules/${name}`, fields);

const apiCommand = (curl, path, fields) =>
  sending({ body: JSON.stringify(fields, null, 2) }, [
    `${curl} ${quoted(new URL(path, ROOT).href)}`,
    hasToken() && '-H "Authorization: Bearer $SECRET"',
  ]);

/** The command, with the body as an argument if it can be one, and otherwise piped in. */
function sending({ body, bodyBase64 }, command) {
  if (bodyBase64 === undefined && !CONTROL.test(body ?? '') && (body ?? '').length < LONGEST_ARGUMENT) {
    return lines([...command, body !== undefined && `--data-raw ${quoted(body)}`]);
  }
  return lines([`printf %s ${quoted(bodyBase64 ?? base64Of(body))} | base64 -d |`, ...command, '--data-binary @-']);
}

const maskedIn = ({ headers, then, onDead }) => [
  ...Object.keys(headers ?? {}).filter((name) => headers[name] === '********'),
  ...[then, onDead].filter(Boolean).flatMap(maskedIn),
];

export function showAsCurl(job) {
  const { group, headers, body, bodyBase64, priority, timeout, retry, spread, window, then, onDead } = job;
  const content = job.url
    ? html`<p class="muted">This makes the job's request, without DelayQ's own headers.</p>
        <${Command} text=${deliveryCommand(job)} />`
    : html`<p class="muted">This adds a job like it, ${spread || window ? 'with no delay' : 'due now'}.</p>
        <${Command} text=${enqueueCommand(job.topic, { group, headers, body, bodyBase64, priority, timeout, retry, spread, window, then, onDead })} />`;
  const masked = [...new Set(maskedIn(job.url ? { headers } : job))].join(', ');
  return ask({
    title: 'Copy as curl',
    content: [content, masked && html`<p class="warning warn"><span>Masked: ${masked}. Put the real credentials in place of ********.</span></p>`],
  });
}

export function Command({ text }) {
  const block = useRef();
  async function copy(event) {
    event.preventDefault();
    getSelection().selectAllChildren(block.current);
    // Browsers offer the clipboard only over HTTPS and on localhost.
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    notify(copied ? 'Copied' : 'Selected: now copy it');
  }
  return html`<div class="command"><pre ref=${block} tabindex="0">${text}</pre><a href="#" onClick=${copy}>Copy</a></div>`;
}

function deliveryCommand(job) {
  const given = Object.entries(job.headers ?? {});
  const type = !given.some(([name]) => name.toLowerCase() === 'content-type') && contentTypeOf(job);
  const headers = type ? [['Content-Type', type], ...given] : given;
  return sending(job, [
    `curl --globoff --path-as-is -X ${job.method} ${quoted(job.url.replace(/[^!-~]+/g, encodeURIComponent))}`,
    ...headers.map(([name, value]) => `-H ${quoted(value ? `${name}: ${value}` : `${name};`)}`),
    (job.body ?? job.bodyBase64) === undefined && /^P/.test(job.method) && "-H 'Content-Length: 0'",
  ]);
}

function contentTypeOf({ body, bodyBase64 }) {
  if (bodyBase64 !== undefined) return 'application/octet-stream';
  return body !== undefined && (isJsonDocument(body) ? 'application/json' : 'text/plain; charset=utf-8');
}
