import { setImmediate as nextTurn } from "node:timers/promises";
import type { Connection } from "./connection.js";
import { RefusedError } from "./errors.js";
import type { Report } from "./handler.js";
import type { Settlement, SettlementReceipts } from "./schema.js";

/** So many of the longest results fit in a request, however they are escaped. */
const BATCH = 500;
const RETRY_MILLIS = 300_000;

/** Sends outcomes. Those that come while a request is under way share the next one. */
export class Settler {
  readonly #waiting: { settlement: Settlement; sent: () => void }[] = [];
  readonly #closed = new AbortController();
  #sending = false;

  constructor(
    private readonly server: Connection,
    private readonly path: string,
    private readonly report: Report,
  ) {}

  /** Resolves once the outcome is recorded, or has been given up. */
  settle(settlement: Settlement): Promise<void> {
    return new Promise((sent) => {
      this.#waiting.push({ settlement, sent });
      if (!this.#sending) void this.#drain();
    });
  }

  close(): void {
    this.#closed.abort();
  }

  async #drain(): Promise<void> {
    this.#sending = true;
    await nextTurn();
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.splice(0, BATCH);
      await this.#send(batch.map(({ settlement }) => settlement));
      for (const { sent } of batch) sent();
    }
    this.#sending = false;
  }

  async #send(jobs: Settlement[], mayMend = true): Promise<void> {
    const { signal } = this.#closed;
    try {
      signal.throwIfAborted();
      const call = { body: { jobs }, repeatable: true, retryMillis: RETRY_MILLIS, signal };
      const reply = await this.server.exchange<SettlementReceipts>("POST", this.path, call);
      // After a lost reply, a refusal may only mean that the first copy was recorded.
      for (const { id, accepted } of reply.repeated ? [] : reply.value.jobs) {
        if (!accepted) this.report(new Error(`job ${id} was cancelled or lost before its outcome came`));
      }
    } catch (cause) {
      if (mayMend && cause instanceof RefusedError && cause.status === 400) {
        // One bad outcome, such as a snooze for "soon", has the whole batch refused.
        for (const job of jobs)
          await (jobs.length > 1 ? this.#send([job]) : this.#send([mended(job, cause)], false));
      } else {
        this.report(
          new Error(`${jobs.length} outcomes were not recorded, so their jobs may run again`, { cause }),
        );
      }
    }
  }
}

function mended({ id, leaseToken, outcome, permanent }: Settlement, refusal: Error): Settlement {
  return outcome === "complete"
    ? { id, leaseToken, outcome }
    : { id, leaseToken, outcome: "fail", permanent, error: refusal.message };
}
