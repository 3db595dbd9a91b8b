export { DelayQ, type Enqueued, type EnqueuedBatch, type JobFilter } from "./client.js";
export type { ClientOptions } from "./connection.js";
export { DelayQError, RefusedError, UnavailableError } from "./errors.js";
export { JobAborted, PermanentError, Snooze, type Handler, type RunningJob } from "./handler.js";
export type * from "./schema.js";
export type { Worker, WorkerOptions } from "./worker.js";
