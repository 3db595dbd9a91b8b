// BullMQ, set to delete finished jobs. It sends no telemetry unless it is given an exporter.
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { processesSparing } from './crew.js';
import { serve } from './trials.js';

// More are slower if they take the core that Redis needs.
const PROCESSES = processesSparing(1);

// At least a millisecond, so that every job is a delayed one. It is due that long after its timestamp.
function options({ id, due }, removeOnComplete) {
  const delay = Math.max(1, due - Date.now());
  return { jobId: id, delay, timestamp: due - delay, removeOnComplete };
}

await serve(async (url, mode) => {
  const removal = mode === 'PURGING' ? { age: 30 } : true;
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  const queue = new Queue('bench', { connection });
  await queue.waitUntilReady();
  let worker;
  return {
    enqueue: (draft) => queue.add('job', draft.text, options(draft, removal)),
    enqueueAll: (drafts) =>
      queue.addBulk(drafts.map((draft) => ({ name: 'job', data: draft.text, opts: options(draft, removal) }))),
    async work(handler) {
      worker = new Worker('bench', async (job) => handler(job.data), { connection, concurrency: 100 });
      await worker.waitUntilReady();
    },
    isSettled: async () => (await queue.getActiveCount()) === 0,
    async close() {
      await worker?.close();
      await queue.close();
      // The reply to a QUIT would be lost in a proxy that delays it.
      connection.disconnect();
    },
  };
}, PROCESSES);
