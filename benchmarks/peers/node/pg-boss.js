// @ts-check
// pg-boss, which keeps finished jobs. It sends no telemetry unless an OpenTelemetry SDK is registered.
import { setTimeout as sleep } from "node:timers/promises";
import { PgBoss } from "pg-boss";
import { processesSparing } from "./crew.js";
import { serve } from "./trials.js";

/** @import { Draft } from "./drafts.js" */

const QUEUE = "bench";
const POLL_MILLIS = 500; // The least that it allows.
const WORKERS = 5;
const WORK = { batchSize: 1000, burstWhenBatchFull: true, pollingIntervalSeconds: POLL_MILLIS / 1000 };

/**
 * @param {string} connectionString
 * @param {string} mode
 */
async function open(connectionString, mode) {
  const purging = mode === "PURGING";
  const boss = new PgBoss({
    connectionString,
    max: 32,
    schedule: false,
    ...(purging && { superviseIntervalSeconds: 10, maintenanceIntervalSeconds: 10 }),
  });
  boss.on("error", console.error);
  await boss.start();
  // A table of its own has none of the indexes that other policies need.
  await boss.createQueue(QUEUE, { partition: true, ...(purging && { deleteAfterSeconds: 30 }) });
  return {
    /** @param {Draft} draft */
    enqueue: ({ id, due, text }) => boss.send(QUEUE, { text }, { id, startAfter: new Date(due) }),
    /** @param {Draft[]} drafts */
    enqueueAll: (drafts) =>
      boss.insert(
        QUEUE,
        drafts.map(({ id, due, text }) => ({ id, data: { text }, startAfter: new Date(due) })),
      ),
    /** @param {(text: string) => void} handler */
    async work(handler) {
      for (let started = 0; started < WORKERS; started++) {
        await boss.work(QUEUE, WORK, async (/** @type {{ data: { text: string } }[]} */ jobs) => {
          for (const job of jobs) handler(job.data.text);
        });
        // In turns, they poll as often as the other queues do.
        if (mode === "PUNCTUAL") await sleep(POLL_MILLIS / WORKERS);
      }
    },
    async isSettled() {
      const query = "SELECT 1 FROM pgboss.job WHERE name = $1 AND state = 'active' LIMIT 1";
      return (await boss.getDb().executeSql(query, [QUEUE])).rows.length === 0;
    },
    close: () => boss.stop(),
  };
}

await serve(open, processesSparing(0));
