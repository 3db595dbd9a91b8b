import type { Connection } from "./connection.js";
import { DelayQError } from "./errors.js";
import { JobAborted, type Report } from "./handler.js";
import type { Extension, LeasedJob } from "./schema.js";
import { jobPath } from "./wire.js";

/** A renewal is also how a cancel is heard of, so even a long lease is renewed this often. */
const LONGEST_INTERVAL = 5000;

/** Keeps one job this worker's until it is ended, and aborts its handler if it cannot. */
export class Lease {
  readonly abort = new AbortController();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Connection,
    readonly job: LeasedJob,
    private readonly millis: number,
    private readonly report: Report,
  ) {
    this.#renewAfter(performance.now());
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #renewAfter(last: number): void {
    const due = last + Math.min(this.millis / 3, LONGEST_INTERVAL);
    this.#timer = setTimeout(() => void this.#renew(), Math.max(0, due - performance.now()));
  }

  async #renew(): Promise<void> {
    const { topic, id, leaseToken } = this.job;
    const began = performance.now();
    try {
      await this.server.call("POST", `${jobPath(topic, id)}/extend`, {
        body: { leaseToken, lease: `${this.millis}ms` } satisfies Extension,
        timeoutMillis: LONGEST_INTERVAL,
        retryMillis: 0,
      });
    } catch (cause) {
      if (!this.#timer) return;
      if (cause instanceof DelayQError && cause.status === 409) {
        this.end();
        this.abort.abort(new JobAborted(cause.code === "job_cancelled" ? "job_cancelled" : "lease_lost"));
      } else {
        // The handler goes on: even a lease that has ended can be renewed, unless another has the job.
        this.report(new Error(`the lease on job ${id} was not renewed`, { cause }));
      }
    }
    if (this.#timer) this.#renewAfter(began);
  }
}
