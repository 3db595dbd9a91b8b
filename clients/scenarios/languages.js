// How each client is packaged and installed in an empty folder, and how a program is run there.
import { execFile } from "node:child_process";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const source = (path) => join(import.meta.dirname, "..", path);
const run = (cwd, command, ...words) => promisify(execFile)(command, words, { cwd });
const built = (folder, ending) => `./${readdirSync(folder).find((name) => name.endsWith(ending))}`;

export const languages = [
  {
    name: "TypeScript",
    command: (program) => [process.execPath, "--throw-deprecation", `${program}.mjs`],
    exitAfterSigterm: "SIGTERM",
    failure: "Error: order",
    async install(folder) {
      writeFileSync(join(folder, "package.json"), "{}");
      await run(folder, "npm", "pack", source("typescript"));
      await run(folder, "npm", "install", "--offline", "--no-audit", built(folder, ".tgz"));
      cpSync(source("typescript/test"), folder, { recursive: true });
    },
  },
  {
    name: "Python",
    command: (program) => ["venv/bin/python", "-I", "-u", "-X", "utf8", "-W", "error", `${program}.py`],
    exitAfterSigterm: 0,
    failure: "KeyError('order')",
    async install(folder) {
      const pip = (...words) => run(folder, "python", "-m", "pip", ...words, "--no-index");
      await pip("wheel", "--no-build-isolation", source("python"));
      await run(folder, "python", "-m", "venv", "--without-pip", "venv");
      await pip("--python", "venv/bin/python", "install", built(folder, ".whl"));
      cpSync(source("python/tests"), folder, { recursive: true });
    },
  },
];
