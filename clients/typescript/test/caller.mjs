// Makes the calls that a scenario sends, a line of JSON each, and prints what they give.
import { createInterface } from "node:readline";
import { DelayQ } from "delayq";

const [url, token, options] = process.argv.slice(2);
const queue = new DelayQ(url, { token, ...JSON.parse(options) });

function toNative(_, value) {
  if (value?.$instant) return new Date(value.$instant);
  if (value?.$notAnInstant) return new Date(NaN);
  if (value?.$bytes) return Uint8Array.from(value.$bytes);
  return value?.$duration ?? value;
}

function fromNative(key, value) {
  return this[key] instanceof Date ? { $instant: value } : value;
}

async function call(name, words) {
  const [part, method] = name.split(".");
  const value = await (method ? queue[part][method](...words) : queue[part](...words));
  if (!value?.[Symbol.asyncIterator]) return value;
  const items = [];
  for await (const item of value) items.push(item);
  return items;
}

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...words] = JSON.parse(line, toNative);
  const answer = await call(name, words).then(
    (value) => ({ value }),
    (error) => ({ error: { ...error, message: error.message } }),
  );
  console.log(JSON.stringify(answer, fromNative));
}
