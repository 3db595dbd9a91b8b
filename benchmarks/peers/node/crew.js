// @ts-check
// More processes of the same program, since one process of Node.js uses one core.
import { fork } from "node:child_process";
import { availableParallelism } from "node:os";
import { now } from "./tally.js";

const MOST_PROCESSES = 16;
const REPORT_MILLIS = 2;

/** @typedef {[verb: string, ...words: (string | number)[]]} Order */
/** @typedef {{ numbers: number[], since: number }} Report The jobs that a mate has started. */
/** @typedef {{ figures: number[] } | Report} Message */

/**
 * How many processes a queue gets, this one included: one for each core, up to four.
 * @param {number} spared The cores to leave to the store.
 * @returns {number}
 */
export function processesSparing(spared) {
  const asked = process.env.BENCH_NODE_PROCESSES;
  if (asked === undefined) return Math.max(1, Math.min(4, availableParallelism() - spared));
  const count = Number(asked);
  if (Number.isInteger(count) && count >= 1 && count <= MOST_PROCESSES) return count;
  throw new RangeError(`BENCH_NODE_PROCESSES is ${asked}, but must be 1 to ${MOST_PROCESSES}`);
}

/** Another process, as the first one sees it. It ends with the first one, and the other way round. */
export class Mate {
  /** @type {(report: Report) => void} */
  onReport = () => {};
  /** @type {(figures: number[]) => void} */
  #answer = () => {};
  #process = fork(String(process.argv[1]), { stdio: ["ignore", "ignore", "inherit", "ipc"] })
    .on("exit", () => process.exit(1))
    .on("message", (/** @type {Message} */ message) => {
      if ("figures" in message) this.#answer(message.figures);
      else this.onReport(message);
    });

  /**
   * @param {Order} order
   * @returns {Promise<number[]>} Its figures.
   */
  ask(...order) {
    this.#process.send(order);
    return new Promise((resolve) => (this.#answer = resolve));
  }
}

export const isMate = process.send !== undefined;

/** @param {Message} message */
const tell = (message) => process.send?.(message);

/**
 * In a mate: takes the first process's orders.
 * @param {(...order: Order) => Promise<number[]>} obey
 */
export function follow(obey) {
  process.on("message", async (/** @type {Order} */ order) => tell({ figures: await obey(...order) }));
  process.on("disconnect", () => process.exit(0));
}

/** @type {Report | undefined} */
let unsent;

/**
 * In a mate: tells the first process that a job has started, in one message with those around it.
 * @param {number} number
 */
export function report(number) {
  if (!unsent) {
    const batch = (unsent = { numbers: [], since: now() });
    setTimeout(() => {
      unsent = undefined;
      tell(batch);
    }, REPORT_MILLIS);
  }
  unsent.numbers.push(number);
}
