import { randomUUID } from "node:crypto";
import { Connection, type ClientOptions } from "./connection.js";
import { RefusedError } from "./errors.js";
import { Groups } from "./groups.js";
import type { Handler } from "./handler.js";
import { Schedules } from "./schedules.js";
import type * as api from "./schema.js";
import { pause } from "./time.js";
import { Topics, type Selection } from "./topics.js";
import { jobPath, millis, topicPath } from "./wire.js";
import { Worker, type WorkerOptions } from "./worker.js";

/** `created` is undefined if a reply was lost, and the id may have been taken by this very call. */
export type Enqueued<T = api.Job> = Omit<T, "created"> & { created: boolean | undefined };

export interface EnqueuedBatch {
  jobs: Enqueued<api.BatchReceipt>[];
  /** The API's `then`, under a name that a promise does not look for. */
  follower?: Enqueued<api.FollowerReceipt>;
}

export type JobFilter = Selection & { state?: api.State; retrying?: boolean };
type IfState = { ifState?: api.State };

const UNFINISHED = new Set(["delayed", "ready", "running"]);
const LONGEST_WAIT = 30_000;

/** A client for one DelayQ server. It needs no closing. */
export class DelayQ {
  readonly topics: Topics;
  readonly groups: Groups;
  readonly schedules: Schedules;
  readonly #server: Connection;

  constructor(url: string, options: ClientOptions = {}) {
    this.#server = new Connection(url, options);
    this.topics = new Topics(this.#server);
    this.groups = new Groups(this.#server);
    this.schedules = new Schedules(this.#server);
  }

  /** Stores a job, unless its id is taken. */
  async enqueue(topic: string, job: api.NewJob = {}): Promise<Enqueued> {
    const { status, value, repeated } = await this.#server.exchange<api.Job>(
      "POST",
      `${topicPath(topic)}/jobs`,
      {
        body: withId(job),
        repeatable: !job.debounce,
      },
    );
    return { ...value, created: wasCreated(status === 201, job.id == null, repeated) };
  }

  /** Stores up to 1,000 jobs, and with `then` a follower that runs when all of them are finished. */
  async enqueueAll(
    topic: string,
    jobs: api.NewJob[],
    { then }: Omit<api.Batch, "jobs"> = {},
  ): Promise<EnqueuedBatch> {
    // The server knows a batch again by its jobs' ids, so only an empty one needs an id for its follower.
    const body: api.Batch = { jobs: jobs.map(withId), then: then && jobs.length === 0 ? withId(then) : then };
    const { value, repeated } = await this.#server.exchange<api.BatchReceipts>(
      "POST",
      `${topicPath(topic)}/batch`,
      {
        body,
        repeatable: !jobs.some((job) => job.debounce),
      },
    );
    const isNew = then?.id == null && jobs.every((job) => job.id == null);
    return {
      jobs: value.jobs.map((job, n) => ({
        ...job,
        created: wasCreated(job.created, jobs[n]?.id == null, repeated),
      })),
      follower: value.then && { ...value.then, created: wasCreated(value.then.created, isNew, repeated) },
    };
  }

  /** Runs the topic's jobs that have no URL, until the worker is stopped. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- untyped JSON, as JSON.parse gives it
  work<Body = any>(topic: string, handler: Handler<Body>, options: WorkerOptions = {}): Worker {
    return new Worker(this.#server, topic, handler as Handler, options);
  }

  /** The job, or undefined if there is none. */
  async get(topic: string, id: string): Promise<api.Job | undefined> {
    try {
      return await this.#server.call<api.Job>("GET", jobPath(topic, id));
    } catch (error) {
      if (error instanceof RefusedError && error.code === "job_not_found") return undefined;
      throw error;
    }
  }

  /** The job once it is finished, or as it is after `upTo`. */
  async wait(topic: string, id: string, { upTo = "30s" } = {}): Promise<api.Job> {
    const deadline = performance.now() + millis("upTo", upTo);
    for (;;) {
      const waitMillis = Math.ceil(Math.max(0, Math.min(LONGEST_WAIT, deadline - performance.now())));
      const query = { wait: `${waitMillis}ms` };
      const job = await this.#server.call<api.Job>("GET", jobPath(topic, id), { query, waitMillis });
      if (!UNFINISHED.has(job.state) || performance.now() >= deadline) return job;
      // A server that is stopping answers at once.
      await pause(50);
    }
  }

  list(topic: string, filter: JobFilter = {}): AsyncGenerator<api.JobSummary> {
    return this.#server.pages(`${topicPath(topic)}/jobs`, "jobs", filter);
  }

  /** Creates the job, or replaces it in any state. */
  async replace(topic: string, id: string, job: api.NewJob): Promise<api.Job> {
    return this.#server.call("PUT", jobPath(topic, id), { body: job });
  }

  /** Gives a waiting job a new time. */
  async move(topic: string, id: string, { ifState, ...body }: api.Move & IfState): Promise<api.Job> {
    return this.#server.call("PATCH", jobPath(topic, id), { body, query: { ifState } });
  }

  async cancel(topic: string, id: string, query: IfState = {}): Promise<api.CancelledJob> {
    return this.#server.call("POST", `${jobPath(topic, id)}/cancel`, { query, repeatable: !query.ifState });
  }

  /** Runs the job now, even if it is finished. */
  async retry(topic: string, id: string, query: IfState = {}): Promise<api.Job> {
    return this.#server.call("POST", `${jobPath(topic, id)}/retry`, { query });
  }

  /** Cancels and erases the job, which frees its id. */
  async delete(topic: string, id: string, query: IfState = {}): Promise<void> {
    await this.#server.call("DELETE", jobPath(topic, id), { query });
  }

  /** Moves the clock of a server that has `--test-clock`, and gives its new time. */
  async advanceClock(advance: api.GivenDuration): Promise<Date> {
    return (await this.#server.call<api.Clock>("POST", "/v1/clock", { body: { advance } })).now;
  }
}

/** A debounced job gets none: with a new id each time it would absorb nothing, so the server must refuse it. */
function withId<Job extends api.NewJob>(job: Job): Job {
  return job.id != null || job.debounce ? job : { ...job, id: randomUUID() };
}

function wasCreated(saysSo: boolean, idIsNew: boolean, repeated: boolean): boolean | undefined {
  if (saysSo || !repeated) return saysSo;
  return idIsNew ? true : undefined;
}
