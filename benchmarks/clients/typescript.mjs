// The TypeScript client's worker, with as many slots as BullMQ's, on a topic that keeps no finished jobs.
import { DelayQ } from "../../clients/typescript/dist/index.js";
import { serve } from "../peers/node/trials.js";

await serve(async (url) => {
  const queue = new DelayQ(url);
  await queue.topics.configure("bench", { retention: "0s" });
  let worker;
  return {
    enqueueAll: (drafts) =>
      queue.enqueueAll(
        "bench",
        drafts.map(({ due, text }) => ({ runAt: new Date(due), body: text })),
      ),
    work(handler) {
      worker = queue.work("bench", (job) => handler(job.body), { concurrency: 100 });
    },
    isSettled: async () => (await queue.topics.get("bench")).counts.running === 0,
    close: () => worker?.stop(),
  };
});
