import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";

/** Stands between a client and its server. It lists the calls, and can spoil the next one to a route. */
export class Relay {
  #calls = [];
  #faults = new Map();
  #listener = createServer((call, answer) => this.#pass(call, answer).catch(() => answer.destroy()));

  async start(target) {
    this.target = target;
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#listener.address().port}`;
  }

  close() {
    this.#listener.close().closeAllConnections();
  }

  /** The calls whose paths end in that word, each with `body`, and in time `status` and `closed`. */
  calls(route) {
    return this.#calls.filter((call) => call.route === route);
  }

  /** The server gets the call, and the client no reply. */
  loseReply(route) {
    this.#faults.set(route, (answer) => answer.destroy());
  }

  /** The server gets the call, and the client a 503 such as a proxy gives. */
  answer503(route) {
    this.#faults.set(route, (answer) => answer.writeHead(503).end("<h1>Try later</h1>"));
  }

  /** The reply waits until the returned function is called. */
  holdReply(route) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    this.#faults.set(route, (_, send) => released.then(send));
    return release;
  }

  async #pass(call, answer) {
    const body = await buffer(call);
    const route = call.url.split("?")[0].split("/").at(-1);
    const entry = { route, body: body.length > 0 && JSON.parse(body) };
    const fault = this.#faults.get(route) ?? ((_, send) => send());
    this.#faults.delete(route);
    this.#calls.push(entry);

    const onward = request(this.target, {
      path: call.url,
      method: call.method,
      headers: call.headers,
      agent: false,
    });
    answer.on("close", () => {
      entry.closed = true;
      onward.destroy();
    });
    const [reply] = await once(onward.end(body), "response");
    const content = await buffer(reply);
    entry.status = reply.statusCode;
    await fault(answer, () => answer.writeHead(reply.statusCode, reply.headers).end(content));
  }
}
