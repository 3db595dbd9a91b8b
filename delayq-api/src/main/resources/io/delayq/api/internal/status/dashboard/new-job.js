// The form that adds a job.
import { isMeant } from './actions.js';
import { call, get, newKey, query, topicPath } from './api.js';
import { Suggestions } from './filters.js';
import { invalid } from './form-values.js';
import { form } from './form.js';
import { asJob, requestSpecs } from './job-fields.js';
import { useOverview } from './overview.js';
import { html, useRef } from './preact.js';
import { go, jobLink } from './router.js';
import { timeOf } from './typed-time.js';
import { WhenField } from './when.js';

export function NewJobPage({ parameters, may }) {
  const topics = useOverview().data?.topics ?? [];
  // The job always has an id, so sending it again after a lost reply makes no second one.
  const ownId = useRef(newKey()).current;
  const sent = useRef();
  async function save({ topic = '', id = ownId, when, ...request }) {
    const job = { id, ...timeOf(when), ...asJob(request) };
    const verdict = await call('POST', `${topicPath(topic)}/check`, job);
    if (id !== ownId && sent.current !== jobLink({ topic, id }) && (await isTaken(topic, id))) {
      throw invalid('id', 'a job of this topic has that id already');
    }
    if (!(await isMeant(verdict, 'Add'))) return;
    sent.current = jobLink({ topic, id });
    const added = await call('POST', `${topicPath(topic)}/jobs`, job).catch((refusal) => {
      if (refusal.isLost) refusal.message += '. Add it again: that makes no second job';
      throw refusal;
    });
    go(jobLink(added));
  }
  const sections = (typed) => [
    {
      specs: [
        { path: 'topic', label: 'Topic', size: 'half', hint: 'Topics need no creating', attributes: { list: 'topics', required: true } },
        { path: 'id', label: 'Id', size: 'half', hint: 'Optional, such as order-42' },
        { path: 'when', aliases: ['delay', 'runAt'], view: html`<${WhenField} job=${may.example} placeholder="now" />` },
        ...requestSpecs('', may),
      ],
      footer: html`<${Suggestions} id="topics" rows=${topics} typed=${typed.topic} />`,
    },
  ];
  return form({ title: 'Add a job', action: 'Add job', original: { topic: parameters.topic }, sections, save });
}

const isTaken = async (topic, id) => (await get(`v1/jobs${query({ id })}`)).jobs.some((job) => job.topic === topic);
