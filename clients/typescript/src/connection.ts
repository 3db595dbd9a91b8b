import { invalid, RefusedError, UnavailableError } from "./errors.js";
import type { Problem } from "./schema.js";
import { backoff, pause } from "./time.js";
import { decode, encode, millis, queryOf } from "./wire.js";

export interface ClientOptions {
  token?: string;
  /** How long one request may take, beyond any wait that it asks for. 10s unless given. */
  timeout?: string;
  /** For how long a call is sent again in an outage. 30s unless given. */
  retryFor?: string;
}

interface Call {
  body?: object;
  query?: object;
  /** Whether a second copy does no harm. Otherwise it is sent again only if it never left. */
  repeatable?: boolean;
  waitMillis?: number;
  timeoutMillis?: number;
  retryMillis?: number;
  signal?: AbortSignal;
}

interface Reply<T> {
  status: number;
  value: T;
  /** Whether an earlier copy of the request may have taken effect. */
  repeated: boolean;
}

const NEVER_SENT = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"]);

/** Sends calls to one server, and sends them again where that is safe. */
export class Connection {
  readonly #url: string;
  readonly #headers = new Headers({ "content-type": "application/json" });
  readonly #timeout: number;
  readonly #retryFor: number;

  constructor(url: string, { token, timeout = "10s", retryFor = "30s" }: ClientOptions) {
    if (!/^https?:\/\/[^@?#]+$/.test(url) || !URL.canParse(url)) {
      throw invalid("url", "must be like http://localhost:16996, with no password or query");
    }
    this.#url = url.replace(/\/$/, "");
    if (token) this.#headers.set("authorization", `Bearer ${token.trim()}`);
    this.#timeout = millis("timeout", timeout);
    this.#retryFor = millis("retryFor", retryFor);
  }

  async call<T>(method: string, path: string, call: Call = {}): Promise<T> {
    return (await this.exchange<T>(method, path, call)).value;
  }

  async exchange<T>(method: string, path: string, call: Call): Promise<Reply<T>> {
    const url = this.#url + path + queryOf(call.query ?? {});
    const body = call.body && JSON.stringify(encode(call.body));
    const deadline = performance.now() + (call.retryMillis ?? this.#retryFor);
    let repeated = false;
    for (let failures = 0; ; failures++) {
      try {
        const { status, value } = await this.#send(url, { method, body }, call);
        return { status, value: value as T, repeated };
      } catch (error) {
        if (!(error instanceof UnavailableError)) throw error;
        repeated ||= mayHaveArrived(error);
        const wait = backoff(failures);
        const safe = !repeated || (call.repeatable ?? method === "GET");
        if (!safe || performance.now() + wait > deadline) throw error;
        await pause(wait, call.signal);
        if (call.signal?.aborted) throw error;
      }
    }
  }

  /** The items of a list, page after page. */
  async *pages<Item>(path: string, key: "jobs" | "groups", query: object): AsyncGenerator<Item> {
    let after: string | undefined;
    do {
      const page: Record<typeof key, Item[]> & { next: string | null } = await this.call("GET", path, {
        query: { ...query, after },
      });
      yield* page[key];
      after = page.next ?? undefined;
    } while (after !== undefined);
  }

  async #send(url: string, request: RequestInit, call: Call) {
    // Not AbortSignal.any, which on Node.js 20 leaks into a signal that lives long.
    const hangUp = new AbortController();
    const abort = () => {
      hangUp.abort(new Error("it took too long"));
    };
    const timer = setTimeout(abort, (call.timeoutMillis ?? this.#timeout) + (call.waitMillis ?? 0));
    call.signal?.addEventListener("abort", abort);
    let reply: Response, text: string;
    try {
      reply = await fetch(url, {
        ...request,
        headers: this.#headers,
        redirect: "manual",
        signal: hangUp.signal,
      });
      text = await reply.text();
      if (reply.ok) return { status: reply.status, value: text ? decode(JSON.parse(text)) : undefined };
    } catch (failure) {
      const cause = (failure as Error).cause ?? failure;
      const why = (cause as Error).message || String((cause as NodeJS.ErrnoException).code);
      throw new UnavailableError(`${this.#url} did not answer: ${why}`, { code: "unavailable", cause });
    } finally {
      clearTimeout(timer);
      call.signal?.removeEventListener("abort", abort);
    }
    throw errorOf(reply, text);
  }
}

function mayHaveArrived({ cause }: UnavailableError): boolean {
  return !NEVER_SENT.has((cause as NodeJS.ErrnoException | undefined)?.code ?? "");
}

function errorOf({ status, headers }: Response, text: string): Error {
  const passing = status >= 500 || status === 408 || status === 429;
  // A proxy on the way answers in a form of its own.
  const { code, detail, field }: Pick<Problem, "code" | "detail" | "field"> = headers
    .get("content-type")
    ?.startsWith("application/problem+json")
    ? (JSON.parse(text) as Problem)
    : { code: passing ? "unavailable" : "unexpected_reply", detail: `HTTP ${status}: ${text.slice(0, 200)}` };
  return new (passing ? UnavailableError : RefusedError)(detail, { code, field, status });
}
