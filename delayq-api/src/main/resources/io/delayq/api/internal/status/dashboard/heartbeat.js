// Keeps asking the node how it is, and notices when it falls silent.
/** @import { Reading } from './reading.js' */
/** @import { Node } from './wire.js' */
import { get } from './api.js';
import { usePolled } from './live.js';
import { useState } from './preact.js';
import { setStoreTime } from './time.js';

// Together they stay under five seconds.
const REST_MS = 1500;
const SILENT_AFTER_MS = 2500;

/** @returns {{ node: Node | undefined, isSilent: boolean }} */
export function useHeartbeat() {
  const [isOverdue, setOverdue] = useState(false);
  async function load() {
    // The call itself waits on, so a slow line still gets its answer.
    const timer = setTimeout(() => setOverdue(true), SILENT_AFTER_MS);
    try {
      /** @type {Node} */
      const node = await get('v1/node');
      setStoreTime(node.now);
      return node;
    } finally {
      clearTimeout(timer);
      setOverdue(false);
    }
  }
  /** @type {Reading<Node>} */
  const { data, error } = usePolled('node', load, REST_MS, REST_MS);
  return { node: data, isSilent: isOverdue || !!error };
}
