// The fields of a job's request, for a new job and for a schedule's.
/** @import { Kind, Spec, Values } from './form-values.js' */
/** @import { May } from './session.js' */
import { VERBATIM, invalid } from './form-values.js';

/** @type {Kind} */
const HEADERS = {
  control: 'textarea',
  show: (headers) =>
    Object.entries(Object(headers))
      .map(([name, value]) => `${name}: ${value}`)
      .join('\n'),
  read(text, path) {
    const entries = text.split('\n').flatMap((line, i) => {
      const [, name, value] = line.match(/^\s*([^:]+?)\s*:\s*(.*?)\s*$/) ?? [];
      if (name) return [[name, value]];
      if (line.trim() === '') return [];
      throw invalid(path, `line ${i + 1} of the headers must be Name: value`);
    });
    const headers = Object.fromEntries(entries);
    if (Object.keys(headers).length === entries.length) return headers;
    throw invalid(path, 'a header is given twice; join its values with a comma');
  },
};

/**
 * @param {string} prefix of their paths
 * @param {May} may
 * @returns {Spec[]}
 */
export const requestSpecs = (prefix, may) => [
  {
    path: `${prefix}method`,
    label: 'Method',
    size: 'narrow',
    choices: ['POST', 'GET', 'PUT', 'PATCH', 'DELETE'],
  },
  {
    path: `${prefix}url`,
    label: 'URL',
    size: 'wide',
    hint: 'Without one, the job waits for a handler or a pull worker',
    attributes: { placeholder: 'https://', inputmode: 'url' },
  },
  {
    path: `${prefix}headers`,
    label: 'Headers',
    kind: HEADERS,
    hint: 'One a line, as Name: value',
    attributes: { rows: 2 },
  },
  { path: `${prefix}body`, label: 'Body', kind: VERBATIM, hint: 'Sent as written', attributes: { rows: 5 } },
  {
    path: `${prefix}group`,
    label: 'Group',
    size: 'half',
    hint: may.seeAllGroups
      ? 'Optional: the customer or order that it belongs to'
      : "One of your token's groups",
    attributes: { required: !may.seeAllGroups },
  },
];

/**
 * A form always has a method, but a job has one only with a URL.
 *
 * @type {(fields: Values) => Values}
 */
export const asJob = (fields) => ({ ...fields, method: fields.url ? fields.method : undefined });
