// Typed ways to read the API and keep the answer current.
import { get } from './api.js';
import { usePolled } from './live.js';
import { useEffect, useState } from './preact.js';

const TYPING_PAUSE_MS = 200;

/**
 * @template T
 * @typedef {{ data?: T, error?: Error }} Reading
 */

/**
 * @template T
 * @param {string} path
 * @returns {Reading<T>}
 */
export const useReading = (path) => usePolled(path, () => get(path));

/**
 * Asks the server about what is being typed, once the typing pauses. The last answer stays until
 * the next has come.
 *
 * @template T
 * @param {string} typed nothing is asked while it is empty
 * @param {() => Promise<T>} ask
 * @returns {Reading<T> & { isStale: boolean }}
 */
export function usePreview(typed, ask) {
  const [answer, setAnswer] = useState(/** @type {Reading<T> & { typed?: string }} */ ({}));
  useEffect(() => {
    if (!typed) return undefined;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const reading = await ask().then(
        (data) => ({ data }),
        (/** @type {Error} */ error) => ({ error }),
      );
      if (isWanted) setAnswer({ ...reading, typed });
    }, TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [typed]);
  return typed ? { ...answer, isStale: answer.typed !== typed } : { isStale: false };
}
