// The receiver that docs/typescript.md shows, run as it is written there but for its port.
import { deepEqual, equal } from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Program } from "./program.js";

const ROOT = join(import.meta.dirname, "../..");

export const receiver = {
  async "the receiver in the docs takes only the deliveries that are signed"({
    client,
    name,
    server,
    test,
    topic,
  }) {
    const secret = `whsec_${randomBytes(32).toString("base64")}`;
    const [, shown] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/typescript.md"), "utf8"));
    const source = `process.env.DELAYQ_SIGNING_SECRET = "${secret}";
      const close = (order) => console.log(order);
      ${shown.replace("8080", `0, "127.0.0.1", function () { console.log(this.address().port); }`)}`;
    const program = new Program([process.execPath, "--input-type=module", "--eval", source], ROOT);
    test.after(() => program.signal("SIGKILL"));
    const url = `http://127.0.0.1:${await program.until("its port", () => program.lines[0])}/`;
    await server.call("PUT", "keys/shop", { secrets: [secret] });

    await client()("enqueueAll", name, [
      { id: "signed", url, body: { order: 42 }, signingKey: "shop" },
      { id: "unsigned", url, body: { order: 43 }, retry: { maxAttempts: 1 } },
    ]);

    await topic.jobIn("done", "signed");
    equal((await topic.jobIn("dead", "unsigned")).history[0].httpStatus, 500);
    await program.signal("SIGTERM");
    deepEqual(program.lines.slice(1), ["42"]);
  },
};
