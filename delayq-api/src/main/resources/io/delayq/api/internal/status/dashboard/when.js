// The field for a job's time: typed or picked, and shown as the server reads it.
/** @import { Verdict } from './wire.js' */
import { call, topicPath } from './api.js';
import { html, useEffect, useRef, useState } from './preact.js';
import { usePreview } from './reading.js';
import { exact, msSince, relative } from './time.js';
import { localOf, timeOf } from './typed-time.js';
import { Cautions, Field } from './widgets.js';
import { capitalised } from './words.js';

/** @typedef {{ topic: string, group?: string, expiresAt?: string }} Timed */

/**
 * What the server makes of a job at this time. It knows whether the job would have expired by then.
 *
 * @type {(job: Timed, time: ReturnType<typeof timeOf>) => Promise<Verdict>}
 */
export const checkTime = ({ topic, group, expiresAt }, time) =>
  call('POST', `${topicPath(topic)}/check`, { group, expiresAt, ...time });

/** @param {{ job: Timed, required?: boolean, placeholder?: string }} props */
export function WhenField({ job, ...attributes }) {
  const [text, setText] = useState('');
  const { data, error, isStale } = usePreview(text.trim(), async () => checkTime(job, timeOf(text)));
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  useEffect(() => {
    if (picker.current && picker.current !== document.activeElement) {
      picker.current.value = data ? localOf(new Date(data.runAt)) : '';
    }
  }, [data]);
  /** @param {{ target: HTMLInputElement }} event */
  const onPick = ({ target }) => target.value && setText(target.value.replace('T', ' '));
  return html`
    <div class="when-field">
      <${Field} label="When" hint="Such as 30m, 9:00 or 2027-03-01 09:00">
        <input name="when" autocomplete="off" value=${text} onInput=${(/** @type {{ target: HTMLInputElement }} */ event) => setText(event.target.value)} ...${attributes} />
      <//>
      <${Field} label="Or pick it" hint="In your time zone">
        <input type="datetime-local" ref=${picker} onInput=${onPick} />
      <//>
      <div class="preview" aria-live="polite" aria-busy=${isStale}>
        ${error && html`<p class="bad">${capitalised(error.message)}</p>`}
        ${data && html`<${RunsAt} key=${data.runAt} at=${data.runAt} /><${Cautions} warnings=${data.warnings} />`}
      </div>
    </div>`;
}

/** @param {{ at: string }} props */
function RunsAt({ at }) {
  // Worded once, or a screen reader would read it out every second.
  const [distance] = useState(msSince(at) > 1000 ? 'which has passed, so it runs now' : relative(at));
  return html`<p>Due <strong>${exact(at)}</strong>, ${distance}</p>`;
}
