// What a worker does. A job's body names what its handler does, as in ["snooze", "1h"].
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { until } from "./program.js";

const ONCE = { maxAttempts: 1 };
const held = (id) => ({ id, body: ["hold"] });
const quick = (id) => ({ id, body: ["return", null] });
const starts = (worker) => worker.lines.filter((line) => line.startsWith("started"));

export const workers = {
  async "a handler returns a result, snoozes, fails, or fails for good"({ language, topic, work }) {
    await topic.add(
      { id: "orders/42 é", body: ["return", "closed"] },
      { id: "bytes", bodyBase64: "/wA=" },
      { id: "snoozes", body: ["snooze", "1h"] },
      { id: "fails", body: ["fail", "order"], retry: { delays: ["0s"] } },
      { id: "hopeless", body: ["failForGood", "no such order"] },
    );
    const worker = work({ concurrency: 4 });

    equal((await topic.jobIn("done", "orders/42 é")).result, "closed");
    equal((await topic.jobIn("done", "bytes")).result, "[255,0]");
    equal((await topic.jobIn("delayed", "snoozes")).attempts, 0);
    const failed = await topic.jobIn("dead", "fails");
    deepEqual([failed.attempts, failed.lastError], [2, language.failure]);
    equal((await topic.jobIn("dead", "hopeless")).attempts, 1);
    await worker.logs(/job fails failed/);
  },

  async "an outcome that cannot be sent as it is spoils neither its job nor its batch"({ topic, work }) {
    await topic.add(
      { id: "longest", body: ["return", "é".repeat(2048)] },
      { id: "too-long", body: ["return", "é".repeat(2049)] },
      { id: "no-json", body: ["returnNoJson"] },
      { id: "no-error", body: ["throwNoError", "odd"], retry: ONCE },
      { id: "wordy", body: ["fail", "😀".repeat(50_000)], retry: ONCE },
      { id: "bad-snooze", body: ["snooze", "soon"], retry: ONCE },
    );
    const worker = work({ concurrency: 6 });

    equal((await topic.jobIn("done", "longest")).result.length, 2048);
    equal((await topic.jobIn("done", "too-long")).result, undefined);
    equal((await topic.jobIn("done", "no-json")).result, undefined);
    match((await topic.jobIn("dead", "no-error")).lastError, /odd/);
    match((await topic.jobIn("dead", "wordy")).lastError, /😀/);
    match((await topic.jobIn("dead", "bad-snooze")).lastError, /soon/);
    await worker.logs(/4098 bytes; the limit is 4096/);
  },

  async "it claims only what it can run"({ relay, topic, work }) {
    await topic.add(held("a"));
    const worker = work({ concurrency: 3, lease: "10m", name: "tester" });
    await worker.prints("holding a");
    await topic.add(...["b", "c", "d", "e"].map(held));
    await until("three jobs to start", () => starts(worker).length === 3);
    await until("renewals", () => relay.calls("extend").length >= 3);

    deepEqual(
      relay.calls("claim").map(({ body }) => body.max),
      [3, 2],
    );
    equal((await topic.counts()).ready, 2);
    equal((await topic.job("a")).heldBy, "tester");
  },

  async "outcomes share a request, and do not pile up behind a slow one"({ relay, topic, work }) {
    await topic.add(...Array.from({ length: 100 }, (_, n) => quick(n)));
    const release = relay.holdReply("settle");
    const worker = work({ concurrency: 10 });
    await until("twice the slots to have run", () => starts(worker).length >= 20);
    equal((await topic.counts()).ready, 80);
    release();

    await until("all to be done", async () => (await topic.counts()).done === 100);
    ok(relay.calls("settle").some(({ body }) => body.jobs.length >= 10));
  },

  async "a job longer than its lease stays with its worker"({ relay, server, topic, work }) {
    await topic.add(held("long"));
    const worker = work({ lease: "10m" });
    await worker.prints("holding long");
    await server.advance("6m");
    const before = relay.calls("extend").length;
    await until("a renewal", () => relay.calls("extend")[before]?.status === 200);
    await server.advance("6m");

    deepEqual((await topic.call("POST", "/claim", {})).jobs, []);
    worker.tell("go on");
    equal((await topic.jobIn("done", "long")).attempts, 1);
  },

  async "a handler is told of a cancel, a lost lease and a timeout"({ relay, topic, work }) {
    await topic.add(held("cancelled"), held("replaced"));
    const worker = work({ concurrency: 2, lease: "3s" });
    await until("both to start", () => starts(worker).length === 2);
    await topic.call("POST", "/jobs/cancelled/cancel");
    await topic.call("PUT", "/jobs/replaced", { delay: "1h" });
    await worker.prints("aborted cancelled job_cancelled");
    await worker.prints("aborted replaced lease_lost");
    await worker.signal("SIGTERM");

    await topic.add({ ...held("slow"), timeout: "200ms", retry: ONCE });
    await work({ lease: "600ms" }).prints("aborted slow lease_lost");
    await topic.jobIn("dead", "slow");
    deepEqual(relay.calls("settle"), []);
  },

  async "a job runs once though the reply to its outcome is lost"({ relay, topic, work }) {
    relay.loseReply("settle");
    await topic.add(quick("a"));
    const worker = work();
    await until("the outcome to be sent again", () => relay.calls("settle")[1]?.status === 200);

    equal((await topic.job("a")).state, "done");
    deepEqual(worker.lines, ["started a"]);
  },

  async "the job of a claim whose reply is lost runs once its lease has ended"({
    relay,
    server,
    topic,
    work,
  }) {
    relay.loseReply("claim");
    await topic.add(quick("a"));
    const worker = work();
    await worker.logs(/cannot claim jobs/);
    await server.advance("31s");

    equal((await topic.jobIn("done", "a")).attempts, 2);
  },

  async "a worker and an enqueue outlive a killed server"({ client, name, serve, work }) {
    const server = await serve("--store=sqlite:jobs.db");
    const topic = server.topic(name);
    await topic.add(held("before"));
    const worker = work({ url: server.url, concurrency: 2, lease: "10m" });
    await worker.prints("holding before");

    await server.kill();
    await worker.logs(/cannot claim jobs/);
    worker.tell("go on");
    const call = client({ url: server.url, retryFor: "2m" });
    await Promise.all([call("enqueue", name, quick("after")), server.start()]);

    equal((await topic.jobIn("done", "before")).result, "held");
    await topic.jobIn("done", "after");
    await worker.signal("SIGTERM");
    deepEqual(starts(worker), ["started before", "started after"]);
  },

  async "on SIGTERM it finishes its jobs and claims no more"({ language, relay, topic, work }) {
    await topic.add(held("a"));
    const worker = work({ concurrency: 2, grace: "1m" });
    await worker.prints("holding a");
    await until("a claim to wait", () => relay.calls("claim").length === 2);
    const exit = worker.signal("SIGTERM");
    await until("it to hang up", () => relay.calls("claim")[1].closed);
    await topic.add(quick("b"));
    worker.tell("go on");

    equal(await exit, language.exitAfterSigterm);
    deepEqual([(await topic.job("a")).state, (await topic.job("b")).state], ["done", "ready"]);
    equal(worker.log, "");
  },

  async "after its grace it releases the jobs that are not finished"({ language, topic, work }) {
    await topic.add({ id: "stuck", body: ["hang"] });
    const worker = work({ grace: "100ms" });
    await worker.prints("started stuck");

    equal(await worker.signal("SIGTERM"), language.exitAfterSigterm);
    const job = await topic.job("stuck");
    deepEqual([job.state, job.attempts], ["ready", 0]);
  },

  async "it stops, with an error, if its token or a setting is wrong"({ work }) {
    for (const [options, complaint] of [
      [{ token: "wrong" }, /RefusedError/],
      [{ concurrency: 0 }, /concurrency is 0; it must be from 1 to 1000/],
      [{ lease: "soon" }, /lease is "soon"/],
    ]) {
      const worker = work(options);
      equal(await worker.exit(), 1);
      match(worker.log, complaint);
    }
  },
};
