// Links to the things that have pages.
/** @import { JobRef } from './wire.js' */
import { html } from './preact.js';
import { jobLink, link } from './router.js';

/** @param {string} topic */
export const toTopic = (topic) => html`<a href=${link('topic', { topic })}>${topic}</a>`;

/** @param {{ topic: string, group?: string }} place */
export const toGroup = ({ topic, group }) => html`<a href=${link('group', { topic, group })}>${group}</a>`;

/** @param {string} name */
export const toSchedule = (name) => html`<a href=${link('schedule', { name })}>${name}</a>`;

/** @param {JobRef} job */
export const toJob = (job) => html`<a href=${jobLink(job)}>${job.id}</a>`;
