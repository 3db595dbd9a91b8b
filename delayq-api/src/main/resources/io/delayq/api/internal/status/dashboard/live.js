// Keeps a page current without pulling it from under the user.
import { events } from './api.js';
import { useEffect, useRef, useState } from './preact.js';

const USUAL_REST_MS = 2000;

/** Why parts of the page that is shown could not be refreshed. */
export const failures = new Map();

/**
 * Loads now, after each rest, and whenever this page has changed something. A slow load rests
 * longer, and a hidden tab loads nothing. The first `load` may report parts of its result early.
 */
export function usePolled(key, load, restMs = USUAL_REST_MS, longestRestMs = 60_000) {
  const [state, setState] = useState({});
  useEffect(() => {
    let round = 0;
    let timer;
    let hasLoaded = false;
    const update = (change) => setState((old) => ({ ...(old.key === key && old), key, ...change }));
    async function poll() {
      const mine = ++round;
      const isWanted = () => mine === round;
      const began = performance.now();
      clearTimeout(timer);
      const show = (data) => isWanted() && update({ data, error: undefined });
      const report = (part) => hasLoaded || show(part);
      const { data, error } = await load({ report, isWanted }).then((data) => ({ data }), (error) => ({ error }));
      if (isWanted()) {
        update(error ? { error } : { data, error });
        hasLoaded ||= !error;
        if (error && hasLoaded) failures.set(key, error);
        else failures.delete(key);
        const rest = error ? restMs : Math.min(longestRestMs, Math.max(restMs, 4 * (performance.now() - began)));
        timer = setTimeout(pollIfShown, rest);
      }
    }
    const pollIfShown = () => document.hidden || poll();
    events.addEventListener('changed', poll);
    document.addEventListener('visibilitychange', pollIfShown);
    poll();
    return () => {
      round++;
      failures.delete(key);
      clearTimeout(timer);
      events.removeEventListener('changed', poll);
      document.removeEventListener('visibilitychange', pollIfShown);
    };
  }, [key]);
  return state.key === key ? state : {};
}

export const canPoint = () => matchMedia('(hover: hover)').matches;

/** Whether the user is aiming at a row, by pointer or keyboard, or has chosen some. */
export function rowsAreHeld() {
  const pointed = canPoint() ? ', .rows:hover' : '';
  return !!document.querySelector(`.rows :focus-visible, .rows :checked, dialog[open]${pointed}`);
}

/**
 * The rows to show. While they are held none comes, goes or moves: each gets its new values in
 * place, and one that has left the list is marked `gone`, unless it may only be out of sight.
 */
export function useSteady(rows, keyOf, isOutOfSight = () => false) {
  const shown = useRef();
  if (shown.current && rows && rowsAreHeld()) {
    const fresh = new Map(rows.map((row) => [keyOf(row), row]));
    const missing = (row) => (isOutOfSight(row) ? row : { ...row, gone: true });
    shown.current = shown.current.map((row) => fresh.get(keyOf(row)) ?? missing(row));
  } else {
    shown.current = rows;
  }
  return shown.current;
}
