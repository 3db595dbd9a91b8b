// What a handler is given, and what its return or throw means for the job.
import { inspect } from "node:util";
import type { GivenDuration, Job, Settlement } from "./schema.js";

const RESULT_BYTES = 4096;
const ERROR_CHARACTERS = 1000;

/** Returning completes the job, with the value as its result. Throwing fails the attempt. */
export type Handler<Body = unknown> = (job: RunningJob<Body>) => unknown;

export interface RunningJob<Body = unknown> extends Job {
  /** Aborts, with a {@link JobAborted}, once the job is no longer this worker's. */
  readonly signal: AbortSignal;
  json(): Body;
  bytes(): Uint8Array;
}

/** Throw it to have the job wait, and use no attempt. */
export class Snooze extends Error {
  override name = "Snooze";

  constructor(readonly delay: GivenDuration) {
    super(`for ${delay}`);
  }
}

/** Throw it to make the job dead at once. */
export class PermanentError extends Error {
  override name = "PermanentError";
}

/** Why a handler should give up. What it then returns or throws is ignored. */
export class JobAborted extends Error {
  override name = "JobAborted";

  constructor(readonly code: "job_cancelled" | "lease_lost" | "worker_stopped") {
    super(code);
  }
}

export type Outcome = Omit<Settlement, "id" | "leaseToken">;
export type Report = (error: Error) => void;

export function runningJob(job: Job, abort: AbortController): RunningJob {
  const bytes = () => (job.bodyBase64 ? Buffer.from(job.bodyBase64, "base64") : Buffer.from(job.body ?? ""));
  return {
    ...job,
    signal: abort.signal,
    bytes,
    json: (): unknown => JSON.parse(job.body ?? bytes().toString()),
  };
}

export async function attempt(handler: Handler, job: RunningJob, report: Report): Promise<Outcome> {
  let returned: unknown;
  try {
    returned = await handler(job);
    if (returned instanceof Snooze || returned instanceof PermanentError) throw returned;
  } catch (thrown) {
    if (thrown instanceof Snooze) return { outcome: "release", delay: thrown.delay };
    if (!job.signal.aborted) report(new Error(`job ${job.id} failed`, { cause: thrown }));
    return { outcome: "fail", error: describe(thrown), permanent: thrown instanceof PermanentError };
  }
  try {
    return { outcome: "complete", result: resultOf(returned) };
  } catch (cause) {
    // The work has been done, so failing the job would do it twice.
    report(new Error(`job ${job.id} is done, but its result is not kept`, { cause }));
    return { outcome: "complete" };
  }
}

function resultOf(value: unknown): string | undefined {
  if (value == null) return undefined;
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const size = Buffer.byteLength(text);
  if (size > RESULT_BYTES) throw new RangeError(`it has ${size} bytes; the limit is ${RESULT_BYTES}`);
  return text;
}

function describe(thrown: unknown): string {
  const text = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : inspect(thrown);
  // The cut may split a surrogate pair, which UTF-8 cannot carry.
  return Buffer.from(text.slice(0, ERROR_CHARACTERS)).toString();
}
