import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Program, until } from "./program.js";

export const TOKEN = randomBytes(24).toString("hex");
const BUILD = join(import.meta.dirname, "../../delayq-app/target");

/** `delayq serve`, and calls to it that use neither client. */
export class Server {
  constructor(folder, ...flags) {
    this.folder = folder;
    this.flags = flags;
  }

  /** On the same port, if it has run before. */
  async start() {
    const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin/java") : "java";
    const classpath = [join(BUILD, "delayq-app.jar"), readFileSync(join(BUILD, "classpath"), "utf8")].join(
      delimiter,
    );
    const options = [
      "-Xmx128m",
      "-XX:TieredStopAtLevel=1",
      `-Djava.io.tmpdir=${this.folder}`,
      "-cp",
      classpath,
    ];
    const flags = [
      `--port=${this.url ? new URL(this.url).port : 0}`,
      `--token=admin:${TOKEN}`,
      ...this.flags,
    ];
    this.program = new Program([java, ...options, "io.delayq.app.Main", "serve", ...flags], this.folder);
    this.url = new URL((await this.program.logs(/is listening on ([^\s"]+)["\n]/))[1]).origin;
    await until("the server to be ready", async () => (await fetch(`${this.url}/readyz`)).ok);
  }

  kill() {
    return this.program?.signal("SIGKILL");
  }

  async call(method, path, body) {
    const headers = { authorization: `Bearer ${TOKEN}` };
    const reply = await fetch(`${this.url}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await reply.text();
    assert.ok(reply.ok, text);
    return text && JSON.parse(text);
  }

  advance(advance) {
    return this.call("POST", "clock", { advance });
  }

  topic(name) {
    const call = (method, path, body) => this.call(method, `topics/${name}${path}`, body);
    const job = (id) => call("GET", `/jobs/${encodeURIComponent(id)}`);
    return {
      call,
      job,
      add: (...jobs) => call("POST", "/batch", { jobs }),
      counts: async () => (await call("GET", "")).counts,
      jobIn: (state, id) =>
        until(`${id} to be ${state}`, () => job(id).then((found) => found.state === state && found)),
    };
  }
}
