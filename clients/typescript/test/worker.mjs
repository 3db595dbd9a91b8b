// A worker whose jobs say what their handler does. A line of input lets those that hold go on.
import { once } from "node:events";
import { DelayQ, PermanentError, Snooze } from "delayq";

const [url, token, topic, options] = process.argv.slice(2);
process.stdin.resume().unref();

const deeds = {
  return: (value) => value,
  returnNoJson: () => 1n,
  snooze: (delay) => Promise.reject(new Snooze(delay)),
  fail: (text) => Promise.reject(new Error(text)),
  failForGood: (text) => Promise.reject(new PermanentError(text)),
  throwNoError: (text) => Promise.reject(Object.assign(Object.create(null), { text })),
  hang: () => new Promise(() => setInterval(() => {}, 1000)),
  async hold(_, { id, signal }) {
    const released = once(process.stdin, "data", { signal });
    console.log("holding", id);
    await released.catch(() => console.log("aborted", id, signal.reason.code));
    return "held";
  },
};

function handle(job) {
  console.log("started", job.id);
  if (job.bodyBase64) return [...job.bytes()];
  const [deed, value] = job.json();
  return deeds[deed](value, job);
}

new DelayQ(url, { token }).work(topic, handle, JSON.parse(options));
