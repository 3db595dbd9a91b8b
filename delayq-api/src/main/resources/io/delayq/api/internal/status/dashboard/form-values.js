// Turns an object of the API into the texts of a form, and those texts back.
import { Refusal } from './api.js';

/**
 * @typedef {object} Kind
 * @property {(value: unknown) => string} show
 * @property {(text: string, path: string) => unknown} read gets no empty text
 * @property {'checkbox' | 'datetime-local' | 'textarea'} [control]
 */

/**
 * One field of a form.
 *
 * @typedef {object} Spec
 * @property {string} path where its value lies, such as `retry.initial`
 * @property {string} label
 * @property {Kind} [kind]
 * @property {string} [hint]
 * @property {string[]} [choices]
 * @property {string} [initial] shown if there is no value
 * @property {string[]} [aliases] what else a refusal may call it
 * @property {'narrow' | 'third' | 'half' | 'wide'} [size]
 * @property {Record<string, unknown>} [attributes]
 * @property {unknown} [view] stands in for the usual control
 */

/** @typedef {Record<string, unknown>} Values */
/** @typedef {Partial<Record<string, string>>} Typed */

/** @type {(field: string, detail: string) => Refusal} */
export const invalid = (field, detail) => new Refusal(400, { field, detail });

/** @type {Kind} */
export const TEXT = { show: String, read: (text) => text.trim() || undefined };

/** @type {Kind} */
export const VERBATIM = { control: 'textarea', show: String, read: (text) => text };

/** @type {Kind} */
export const NUMBER = {
  show: String,
  read(text, path) {
    const digits = text.trim().replace(/^[1-9]\d{0,2}([, ]\d{3})+$/, (all) => all.replace(/\D/g, ''));
    if (/^[1-9]\d{0,2}\.\d{3}$/.test(digits)) {
      throw invalid(path, `${path} "${digits}" can be read in two ways; write thousands with no point`);
    }
    if (/^\d*\.?\d*$/.test(digits) && digits !== '.') return digits ? Number(digits) : undefined;
    throw invalid(
      path,
      `${path} "${digits}" is not a number; write it in digits, with any fraction after a point`,
    );
  },
};

/** @type {Kind} */
export const LIST = {
  show: (value) => /** @type {string[]} */ (value).join(', '),
  read(text) {
    const items = text.split(',').flatMap((item) => item.trim() || []);
    return items.length > 0 ? items : undefined;
  },
};

/** @type {Kind} */
export const FLAG = { control: 'checkbox', show: (value) => (value ? 'on' : ''), read: () => true };

/**
 * Whether an object is there at all. The fields within it count only if it is.
 *
 * @type {Kind}
 */
export const SWITCH = { control: 'checkbox', show: () => 'on', read: () => ({}) };

/** @type {Kind} */
export const LOCAL_TIME = {
  control: 'datetime-local',
  show: String,
  read: (text) => new Date(text).toISOString(),
};

/** @type {Kind} */
export const JSON_OBJECT = {
  control: 'textarea',
  show: (value) => JSON.stringify(value, null, 2),
  read(text, path) {
    if (!text.trim()) return undefined;
    if (!text.trim().startsWith('{')) throw invalid(path, 'the JSON must be an object, in braces');
    try {
      return JSON.parse(text, (name, /** @type {unknown} */ value) => {
        if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
        throw new RangeError(
          `the number in "${name}" would be rounded; give it, or the whole body, as a string`,
        );
      });
    } catch (fault) {
      throw invalid(path, `the JSON cannot be read: ${/** @type {Error} */ (fault).message}`);
    }
  },
};

/** @type {(spec: Spec, values: Values) => string} */
export function textOf({ path, kind = TEXT }, values) {
  const value = path.split('.').reduce((/** @type {unknown} */ within, name) => Object(within)[name], values);
  // As a browser hands it back.
  return value === undefined ? '' : kind.show(value).replace(/\r\n?/g, '\n');
}

/**
 * The current values with what was typed over the original ones. A field that was not touched keeps
 * its value exactly.
 *
 * @type {(specs: Spec[], typed: Typed, original: Values, current: Values) => Values}
 */
export function edited(specs, typed, original, current) {
  const values = structuredClone(current);
  const off = specs.filter((spec) => spec.kind === SWITCH && !typed[spec.path]);
  for (const spec of specs) {
    const text = typed[spec.path] ?? '';
    if (text === textOf(spec, original) || off.some(({ path }) => spec.path.startsWith(`${path}.`))) continue;
    const names = spec.path.split('.');
    const last = names.pop() ?? '';
    const within = names.reduce((outer, name) => /** @type {Values} */ (outer[name] ??= {}), values);
    within[last] = text === '' ? undefined : (spec.kind ?? TEXT).read(text, spec.path);
  }
  return values;
}

/**
 * The fields of a PATCH: only those that differ, so that it undoes nobody else's change.
 *
 * @type {(before: Values, after: Values) => Values}
 */
export function changes(before, after) {
  const names = Object.keys({ ...before, ...after });
  const differing = names.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
  return Object.fromEntries(differing.map((name) => [name, after[name] ?? null]));
}
