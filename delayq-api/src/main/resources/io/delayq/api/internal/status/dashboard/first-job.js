// What an empty installation shows.
import { Command, enqueueCommand } from './curl.js';
import { html } from './preact.js';
import { link } from './router.js';

const EXAMPLE = { id: 'order-42', delay: '30m', url: 'http://localhost:8080/orders/42/close' };

export const FirstJob = ({ may }) => html`
  <section class="card padded first-job">
    <h1>No jobs yet</h1>
    <p class="muted">A job calls a URL at the time you choose. Topics need no creating. Add the first from a terminal:</p>
    <${Command} text=${enqueueCommand(may.example.topic, { ...EXAMPLE, group: may.example.group })} />
    ${may.produce && html`<p>Or <a href=${link('new')}>add it here</a>.</p>`}
  </section>`;
