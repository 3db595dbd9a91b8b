import { setTimeout as sleep } from "node:timers/promises";

/** Waits, but no longer than until the signal aborts. */
export async function pause(millis: number, signal?: AbortSignal): Promise<void> {
  await sleep(millis, undefined, { signal }).catch(() => undefined);
}

/** Waits for the promise, but no longer than that. */
export async function within(millis: number, promise: Promise<unknown>): Promise<void> {
  const timer = new AbortController();
  try {
    await Promise.race([promise, pause(millis, timer.signal)]);
  } finally {
    timer.abort();
  }
}

/** Up to 2 s. It is random, so that clients that failed together do not all come back together. */
export function backoff(failures: number): number {
  return Math.min(2000, 50 * 2 ** failures) * (0.5 + Math.random() / 2);
}
