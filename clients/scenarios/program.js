import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE = 60_000;

/** The first truthy value that the probe gives. */
export async function until(what, probe) {
  for (const began = performance.now(); performance.now() - began < PATIENCE; await sleep(10)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`waited ${PATIENCE} ms for ${what}`);
}

/** A child process, and what it has printed. */
export class Program {
  output = "";
  log = "";
  #ended = false;

  constructor([command, ...words], cwd) {
    const env = Object.entries(process.env).filter(([name]) => !name.startsWith("DELAYQ_"));
    this.process = spawn(command, words, { cwd, env: Object.fromEntries(env) });
    this.process.stdout.setEncoding("utf8").on("data", (text) => (this.output += text));
    this.process.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    this.closed = once(this.process, "close").then(() => (this.#ended = true));
  }

  get lines() {
    return this.output.split("\n").slice(0, -1);
  }

  /** Like `until`, but fails at once if the program has ended. */
  until(what, probe) {
    return until(what, () => {
      const value = probe();
      if (!value && this.#ended)
        throw new Error(`the program ended before ${what}\n${this.output}${this.log}`);
      return value;
    });
  }

  prints(line) {
    return this.until(line, () => this.lines.includes(line));
  }

  logs(pattern) {
    return this.until(pattern, () => pattern.exec(this.log));
  }

  tell(line) {
    this.process.stdin.write(`${line}\n`);
  }

  /** Its exit code, or the signal that ended it. */
  async exit() {
    await until("the program to end", () => this.#ended);
    return this.process.exitCode ?? this.process.signalCode;
  }

  signal(name) {
    this.process.kill(name);
    return this.exit();
  }
}
