// BullMQ, set to delete finished jobs. It sends no telemetry unless it is given an exporter.
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { processesSparing } from './crew.js';
import { serve } from './trials.js';

// More are slower if they take the core that Redis needs.
const PROCESSES = processesSparing(1);

// A job is due its delay after its timestamp.
function options({ id, due }, removeOnComplete, leastDelay) {
  const delay = Math.max(leastDelay, due - Date.now());
  return { jobId: id, delay, timestamp: due - delay, removeOnComplete };
}

await serve(async (url, mode) => {
  const removal = mode === 'PURGING' ? { age: 30 } : true;
  // A drain is of delayed jobs that have fallen due. Those of a sustained flow have no delay.
  const leastDelay = mode === 'PURGING' ? 0 : 1;
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  const queue = new Queue('bench', { connection });
  await queue.waitUntilReady();
  let worker;
  return {
    enqueue: (draft) => queue.add('job', draft.text, options(draft, removal, leastDelay)),
    enqueueAll: (drafts) =>
      queue.addBulk(
        drafts.map((draft) => ({ name: 'job', data: draft.text, opts: options(draft, removal, leastDelay) })),
      ),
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
