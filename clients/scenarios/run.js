// Runs the one list of scenarios for each language, with a server of its own.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { calls } from "./calls.js";
import { languages } from "./languages.js";
import { Program } from "./program.js";
import { receiver } from "./receiver.js";
import { Relay } from "./relay.js";
import { repeats } from "./repeats.js";
import { Server, TOKEN } from "./server.js";
import { workers } from "./workers.js";

const scenarios = Object.entries({ ...calls, ...repeats, ...workers, ...receiver });

describe("the clients", { concurrency: true }, () => {
  for (const language of languages) {
    describe(language.name, { concurrency: 1 }, () => {
      const folder = mkdtempSync(join(tmpdir(), "delayq-client-"));
      const server = new Server(folder, "--store=memory:", "--test-clock");
      before(() => Promise.all([server.start(), language.install(folder)]));
      after(async () => {
        await server.kill();
        rmSync(folder, { recursive: true });
      });
      for (const [n, [promise, scenario]] of scenarios.entries()) {
        it(promise, async (test) => scenario(await stage(test, language, server, `topic-${n}`)));
      }
    });
  }
});

/** What a scenario plays with. All that it starts ends with its test. */
async function stage(test, language, server, name) {
  const relay = new Relay();
  await relay.start(server.url);
  test.after(() => relay.close());

  function start(program, ...words) {
    const started = new Program([...language.command(program), ...words], server.folder);
    test.after(() => started.signal("SIGKILL"));
    return started;
  }

  function client({ url = relay.url, token = TOKEN, ...options } = {}) {
    const caller = start("caller", url, token, JSON.stringify(options));
    return async (...call) => {
      const answered = caller.lines.length;
      caller.tell(JSON.stringify(call));
      const { value, error } = JSON.parse(await caller.until(call[0], () => caller.lines[answered]));
      if (error) throw Object.assign(new Error(), error);
      return value;
    };
  }

  function work({ url = relay.url, token = TOKEN, ...options } = {}) {
    return start("worker", url, token, name, JSON.stringify(options));
  }

  async function serve(...flags) {
    const own = new Server(mkdtempSync(join(server.folder, "server-")), ...flags);
    test.after(() => own.kill());
    await own.start();
    return own;
  }

  return { test, language, server, relay, name, topic: server.topic(name), start, client, work, serve };
}
