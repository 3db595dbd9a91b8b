// BullMQ, set to delete finished jobs. It sends no telemetry unless it is given an exporter.
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { serve } from './trials.js';

// At least a millisecond, so that every job is a delayed one.
const until = (due) => ({ delay: Math.max(1, due - Date.now()), removeOnComplete: true });

await serve(async (url) => {
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  const queue = new Queue('bench', { connection });
  await queue.waitUntilReady();
  let worker;
  return {
    enqueue: (due, text) => queue.add('job', text, until(due)),
    enqueueAll: (count, due, text) =>
      queue.addBulk(Array.from({ length: count }, () => ({ name: 'job', data: text, opts: until(due) }))),
    async work(handler) {
      worker = new Worker('bench', async (job) => handler(job.data), { connection, concurrency: 100 });
      await worker.waitUntilReady();
    },
    isSettled: async () => (await queue.getActiveCount()) === 0,
    async close() {
      await worker?.close();
      await queue.close();
      await connection.quit();
    },
  };
});
