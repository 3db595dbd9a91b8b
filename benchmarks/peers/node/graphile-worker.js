// Graphile Worker, which deletes finished jobs.
import { Logger, makeWorkerUtils, run } from 'graphile-worker';
import { processesSparing } from './crew.js';
import { serve } from './trials.js';

const logger = new Logger(() => (level, message) => level === 'error' && console.error(message));

const FAST = { localQueue: { size: 500 }, completeJobBatchDelay: 0, failJobBatchDelay: 0 };

// The local queue can hold several jobs of one named queue, and runs them at once.
// Without it, each fetch locks every free queue, so that more workers only get in each other's way.
const SERIAL = { concurrentJobs: 4, completeJobBatchDelay: 50, failJobBatchDelay: 0, pollInterval: 100 };

await serve(async (connectionString, mode) => {
  const options = (worker) => ({
    preset: { worker: { connectionString, logger, maxPoolSize: 32, concurrentJobs: 24, ...worker } },
  });
  const utils = await makeWorkerUtils(options({}));
  await utils.migrate();
  let runner;
  let settings = mode === 'PUNCTUAL' || mode === 'PURGING' ? { ...FAST, pollInterval: 100 } : FAST;
  let nextQueue = () => undefined;
  return {
    spread(queues, ordered) {
      let dealt = 0;
      nextQueue = () => `customer-${dealt++ % queues}`;
      settings = ordered ? SERIAL : { ...FAST, pollInterval: 100 };
    },
    enqueue: ({ id, due, text }) => utils.addJob('bench', { text }, { runAt: new Date(due), jobKey: id }),
    enqueueAll: (drafts) =>
      utils.addJobs(
        drafts.map(({ id, due, text }) => ({
          identifier: 'bench',
          payload: { text },
          runAt: new Date(due),
          jobKey: id,
          queueName: nextQueue(),
        })),
      ),
    async work(handler) {
      runner = await run({
        ...options(settings),
        noHandleSignals: true,
        crontab: '',
        taskList: { bench: ({ text }) => handler(text) },
      });
    },
    async isSettled() {
      const query = 'SELECT 1 FROM graphile_worker._private_jobs LIMIT 1';
      return (await utils.withPgClient((client) => client.query(query))).rowCount === 0;
    },
    async close() {
      await runner?.stop();
      await utils.release();
    },
  };
}, processesSparing(0));
