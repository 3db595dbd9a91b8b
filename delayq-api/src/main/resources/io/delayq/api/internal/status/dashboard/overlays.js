// Dialogs and notices. They lie over the page, so they move nothing on it.
import { html, render, useEffect, useRef, useState } from './preact.js';
import { withFields } from './widgets.js';
import { capitalised } from './words.js';

const notices = document.body.appendChild(document.createElement('div'));
notices.className = 'notices';
notices.setAttribute('role', 'status');
let noticeTimer;

export function notify(text, { bad = false, lasting = false } = {}) {
  clearTimeout(noticeTimer);
  render(html`<p class=${bad ? 'bad' : ''}>${capitalised(text)}</p>`, notices);
  if (!lasting) noticeTimer = setTimeout(clearNotice, bad ? 10_000 : 4000);
}

export const clearNotice = () => render(null, notices);

/** Shows a dialog. Gives its fields if the user goes ahead, otherwise nothing. It stays open while a `check` of them fails. */
export function ask(options) {
  const place = document.body.appendChild(document.createElement('div'));
  return new Promise((answer) => {
    const leave = () => end();
    addEventListener('hashchange', leave);
    const end = (fields) => {
      removeEventListener('hashchange', leave);
      answer(fields);
      place.firstChild?.close();
      render(null, place);
      place.remove();
    };
    render(html`<${Dialog} ...${options} end=${end} />`, place);
  });
}

function Dialog({ title, content, action, dangerous, check, end }) {
  const dialog = useRef();
  const [complaint, setComplaint] = useState();
  async function submit(fields) {
    try {
      end({ ...fields, verdict: check && (await check(fields)) });
    } catch (refusal) {
      setComplaint(refusal.message);
    }
  }
  useEffect(() => dialog.current.showModal(), []);
  return html`
    <dialog ref=${dialog} aria-label=${title} oncancel=${() => end()}>
      <form onSubmit=${withFields(submit)} onInput=${() => setComplaint()}>
        <h2>${title}</h2>
        <div>${content}</div>
        ${complaint && html`<p class="bad" role="alert">${capitalised(complaint)}</p>`}
        <footer>
          <button type="button" autofocus=${!check} onClick=${() => end()}>${action ? 'Back' : 'Close'}</button>
          ${action && html`<button class=${dangerous ? 'danger' : 'primary'}>${action}</button>`}
        </footer>
      </form>
    </dialog>`;
}
