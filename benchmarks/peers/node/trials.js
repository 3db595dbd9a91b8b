// What is measured of a queue in Node.js. It takes the orders that Trials.java takes.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Mate, follow, isMate, report } from './crew.js';
import { HOUR, drafts } from './drafts.js';
import { Tally, now } from './tally.js';

const JOBS_A_SECOND = 100;
const BATCH = 1000;
const LEAD_IN_SECONDS = 0.25;
const MOST_WAITING = 10_000;

const rate = (jobs, began) => (jobs * 1000) / (now() - began);

const mates = [];
let mostProcesses;
let setUp; // The orders that have made the queue what it is.
let crew = []; // The mates that have followed them.
let draft;
let consumed;

const askCrew = (...order) => Promise.all(crew.map((mate) => mate.ask(...order)));

/** Has the other processes open the queue. */
async function muster(most = Infinity) {
  const size = Math.min(most, mostProcesses) - 1;
  while (mates.length < size) mates.push(new Mate());
  crew = mates.slice(0, size);
  for (const order of setUp) await askCrew(...order);
}

async function fill(queue, jobs, days) {
  const began = now();
  for (let sent = 0; sent < jobs; sent += BATCH) {
    const at = Date.now();
    const length = Math.min(BATCH, jobs - sent);
    await queue.enqueueAll(Array.from({ length }, (_, n) => draft(days * 24 * HOUR, at, sent + n)));
  }
  return [rate(jobs, began)];
}

/** Starts the workers. The handler gets each job's number, and from a mate also a time. */
async function work(queue, handler) {
  for (const mate of crew) mate.onReport = ({ numbers, since }) => numbers.forEach((n) => handler(n, since));
  await Promise.all([askCrew('assist'), queue.work((payload) => void handler(parseInt(payload)))]);
}

async function assist(queue) {
  await work(queue, report);
  return [];
}

async function drain(queue, jobs) {
  // Workers of named queues only get in each other's way.
  await muster(setUp.some(([verb]) => verb === 'spread') ? 1 : Infinity);
  const tally = new Tally(jobs);
  let began = Infinity;
  await work(queue, (number, since) => {
    if (since || began === Infinity) began = Math.min(began, since ?? now());
    tally.count(number);
  });
  await tally.all;
  while (!(await queue.isSettled())) await sleep(2);
  return [rate(jobs, began)];
}

async function repeat(producers, seconds, step) {
  const end = now() + seconds * 1000;
  const loop = async () => {
    while (now() < end) await step();
  };
  await Promise.all(Array.from({ length: producers }, loop));
}

async function produce(queue, seconds, producers) {
  let sent = 0;
  await repeat(producers, seconds, () => queue.enqueue(draft(HOUR, Date.now(), sent++)));
  return [sent];
}

async function enqueue(queue, seconds, producers) {
  await muster(producers);
  const share = Math.floor(producers / (crew.length + 1));
  const produceFor = (length) =>
    Promise.all([askCrew('produce', length, share), produce(queue, length, producers - share * crew.length)]);
  await produceFor(LEAD_IN_SECONDS);
  const began = now();
  const counts = await produceFor(seconds);
  return [rate(counts.flat(2).reduce((sum, count) => sum + count), began)];
}

async function lateness(queue, jobs) {
  const millis = [];
  const dues = [];
  const tally = new Tally(jobs);
  await work(queue, (number) => tally.count(number) && millis.push(Date.now() - dues[number]));
  await sleep(1000);
  const began = now();
  for (let n = 0; n < jobs; n++) {
    await sleep(Math.max(0, began + (n * 1000) / JOBS_A_SECOND - now()));
    const job = draft(200 + Math.floor(Math.random() * 1800), Date.now(), n);
    dues.push(job.due);
    await queue.enqueue(job);
  }
  await tally.all;
  millis.sort((one, other) => one - other);
  return [millis[Math.floor(jobs * 0.99)], millis[Math.floor(jobs / 2)], millis[0]];
}

async function consume(queue) {
  await muster();
  consumed = new Tally(Infinity);
  await work(queue, (number) => consumed.count(number));
  return [];
}

async function sustain(queue, seconds, producers) {
  const began = now();
  let sent = 0;
  await repeat(producers, seconds, () =>
    sent - consumed.distinct < MOST_WAITING ? queue.enqueue(draft(0, Date.now(), sent++)) : sleep(5),
  );
  return [rate(consumed.distinct, began)];
}

function shape(queue, ownIds, shuffled) {
  setUp.push(['shape', ownIds, shuffled]);
  draft = drafts(ownIds === 1, shuffled === 1);
  return [];
}

function spread(queue, groups, ordered) {
  setUp.push(['spread', groups, ordered]);
  queue.spread(groups, ordered === 1);
  return [];
}

async function close(queue) {
  await Promise.all([askCrew('close'), queue.close()]);
  crew = [];
  return [];
}

/** Runs the trials that the harness orders, until it has gone. */
export async function serve(open, processes = 1) {
  const trials = { fill, drain, enqueue, lateness, consume, sustain, shape, spread, close, assist, produce };
  mostProcesses = processes;
  let queue;
  const obey = async (verb, ...words) => {
    if (verb !== 'open') return trials[verb](queue, ...words.map(Number));
    queue = await open(...words);
    setUp = [[verb, ...words]];
    draft = drafts(false, false);
    return [];
  };
  if (isMate) return follow(obey);
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(['=', ...(await obey(...line.split(' ')))].join(' '));
  }
  process.exit(0);
}
