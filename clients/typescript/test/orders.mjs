import { DelayQ } from "delayq";

const [url, token] = process.argv.slice(2);
const close = (order) => console.log("Closing order", order);

const queue = new DelayQ(url, { token });
await queue.enqueue("orders", { id: "order-42", delay: "30m", body: { order: 42 } });
const worker = queue.work("orders", async (job) => close(job.json().order), { concurrency: 16 });
await worker.done;
