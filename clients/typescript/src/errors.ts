import type { ProblemCode } from "./schema.js";

/** A call that failed. Branch on `code`, since the wording of `message` may change. */
export class DelayQError extends Error {
  readonly code: ProblemCode;
  /** The field or parameter at fault, if there is one. */
  readonly field?: string;
  /** The reply's status, if there was a reply. */
  readonly status?: number;

  constructor(
    message: string,
    about: { code: ProblemCode; field?: string; status?: number; cause?: unknown },
  ) {
    super(message, "cause" in about ? { cause: about.cause } : {});
    this.name = new.target.name;
    this.code = about.code;
    this.field = about.field;
    this.status = about.status;
  }
}

/** The call was wrong or not allowed. Sending it again will not help. */
export class RefusedError extends DelayQError {}

/** The server gave no answer, or failed. The call may have taken effect. */
export class UnavailableError extends DelayQError {}

export function invalid(field: string, problem: string): RefusedError {
  return new RefusedError(`${field} ${problem}`, { code: "invalid_input", field });
}
