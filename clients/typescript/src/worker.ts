import type { Connection } from "./connection.js";
import { invalid, UnavailableError } from "./errors.js";
import { attempt, JobAborted, runningJob, type Handler, type Outcome, type Report } from "./handler.js";
import { Lease } from "./lease.js";
import type { Claim, LeasedJob, LeasedJobs } from "./schema.js";
import { Settler } from "./settler.js";
import { stopOnSignal } from "./signals.js";
import { backoff, pause, within } from "./time.js";
import { millis, topicPath } from "./wire.js";

export interface WorkerOptions {
  /** How many jobs run at once, from 1 to 1,000. 1 unless given. */
  concurrency?: number;
  /** How long the jobs of a worker that has crashed wait for another. 30s unless given. */
  lease?: string;
  /** How long a stop waits for handlers before it releases their jobs. 20s unless given. */
  grace?: string;
  /** What its jobs show as `heldBy`. */
  name?: string;
  /** Whether SIGTERM and SIGINT stop it. True unless given. */
  signals?: boolean;
  /** Hears of failed jobs and outages. `console.error` unless given. */
  onError?: (error: Error) => void;
}

const CLAIM_WAIT = 20_000;
const LAST_CLAIM_WAIT = 500;
const LAST_SETTLE_WAIT = 5000;

/** Claims and runs the jobs of one topic. */
export class Worker {
  /** Resolves once it has stopped. Rejects if the server refuses its claims, as for a bad token. */
  readonly done: Promise<void>;

  readonly #concurrency: number;
  readonly #lease: number;
  readonly #report: Report;
  readonly #settler: Settler;
  readonly #stopping = new AbortController();
  readonly #hangUp = new AbortController();
  /** The jobs whose handlers have not returned, even if they have been aborted. */
  readonly #running = new Set<Lease>();
  readonly #settling = new Set<Promise<void>>();
  #onChange: () => void = () => undefined;

  constructor(
    private readonly server: Connection,
    topic: string,
    private readonly handler: Handler,
    { concurrency = 1, lease = "30s", grace = "20s", name, signals = true, onError }: WorkerOptions,
  ) {
    if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > 1000) {
      throw invalid("concurrency", `is ${concurrency}; it must be from 1 to 1000`);
    }
    const [path, graceMillis] = [topicPath(topic), millis("grace", grace)];
    this.#concurrency = concurrency;
    this.#lease = millis("lease", lease);
    this.#report = (error) => {
      try {
        (onError ?? console.error)(error);
      } catch (failure) {
        console.error(failure);
      }
    };
    this.#settler = new Settler(server, `${path}/settle`, this.#report);
    const forget = signals ? stopOnSignal(() => this.stop()) : undefined;
    this.done = this.#work(`${path}/claim`, name, graceMillis).finally(forget);
  }

  /** Claims no more, lets handlers finish within `grace`, and releases the jobs of the others. */
  stop(): Promise<void> {
    this.#stopping.abort();
    return this.done;
  }

  async #work(path: string, name: string | undefined, grace: number): Promise<void> {
    const stopped = new Promise((resolve) => {
      this.#stopping.signal.addEventListener("abort", resolve);
    });
    const claiming = this.#claimJobs(path, name);
    const claimsEnded = claiming.catch(() => undefined);
    await Promise.race([stopped, claimsEnded]);
    this.#onChange();

    // Jobs may be on their way to us. Hanging up at once would leave them leased to nobody.
    await within(LAST_CLAIM_WAIT, claimsEnded);
    this.#hangUp.abort();
    await claimsEnded;

    const unfinished = () => [...this.#running].filter((lease) => !lease.abort.signal.aborted);
    await within(
      grace,
      this.#until(() => unfinished().length === 0),
    );
    for (const lease of unfinished()) {
      lease.abort.abort(new JobAborted("worker_stopped"));
      this.#settle(lease, { outcome: "release" });
    }
    await within(LAST_SETTLE_WAIT, Promise.all(this.#settling));
    this.#settler.close();
    await Promise.all(this.#settling);
    await claiming;
  }

  async #claimJobs(path: string, worker: string | undefined): Promise<void> {
    const isStopping = () => this.#stopping.signal.aborted;
    for (let failures = 0; ;) {
      await this.#until(() => isStopping() || this.#room() > 0);
      if (isStopping()) return;
      const body: Claim = { max: this.#room(), wait: `${CLAIM_WAIT}ms`, lease: `${this.#lease}ms`, worker };
      try {
        const call = { body, waitMillis: CLAIM_WAIT, retryMillis: 0, signal: this.#hangUp.signal };
        const { jobs } = await this.server.call<LeasedJobs>("POST", path, call);
        for (const job of jobs) void this.#run(job);
        failures = 0;
        // A server that is stopping answers at once.
        if (jobs.length === 0) await pause(backoff(0), this.#stopping.signal);
      } catch (cause) {
        if (!(cause instanceof UnavailableError)) throw cause;
        if (failures === 0 && !isStopping())
          this.#report(new Error("cannot claim jobs, and keeps trying", { cause }));
        await pause(backoff(failures++), this.#stopping.signal);
      }
    }
  }

  /** A slot is free while its last outcome is on the way, but outcomes must not pile up. */
  #room(): number {
    return this.#concurrency - this.#running.size - Math.max(0, this.#settling.size - this.#concurrency);
  }

  async #run(job: LeasedJob): Promise<void> {
    const lease = new Lease(this.server, job, this.#lease, this.#report);
    if (this.#stopping.signal.aborted) {
      this.#settle(lease, { outcome: "release" });
      return;
    }
    this.#running.add(lease);
    lease.abort.signal.addEventListener("abort", () => {
      this.#onChange();
    });
    const outcome = await attempt(this.handler, runningJob(job, lease.abort), this.#report);
    this.#running.delete(lease);
    if (!lease.abort.signal.aborted) this.#settle(lease, outcome);
    this.#onChange();
  }

  #settle(lease: Lease, outcome: Outcome): void {
    const { id, leaseToken } = lease.job;
    // A renewal that crossed the outcome would take the job for lost.
    lease.end();
    const settled = this.#settler.settle({ id, leaseToken, ...outcome }).then(() => {
      this.#settling.delete(settled);
      this.#onChange();
    });
    this.#settling.add(settled);
  }

  /** Only one caller waits at a time: the claims, and after them the stop. */
  async #until(holds: () => boolean): Promise<void> {
    while (!holds()) await new Promise<void>((resolve) => (this.#onChange = resolve));
  }
}
