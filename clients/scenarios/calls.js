// Each of a client's calls. An object such as { $instant } stands for the language's own type.
import assert from "node:assert/strict";
import { until } from "./program.js";
import { TOKEN } from "./server.js";

const { deepEqual, equal, rejects } = assert;
const LATER = { $instant: "2099-01-31T09:00:00.000Z" };

export const calls = {
  async "the lines that open the docs close an order when it is due"({ server, start }) {
    const orders = server.topic("orders");
    const program = start("orders", server.url, TOKEN);
    await until("the job", async () => (await orders.counts()).delayed === 1);
    await server.advance("30m");

    await orders.jobIn("done", "order-42");
    await program.signal("SIGTERM");
    deepEqual([program.lines, program.log], [["Closing order 42"], ""]);
  },

  async "a job is enqueued, read, moved, cancelled, retried, replaced and deleted"({ client, name }) {
    const [call, id] = [client(), "a/b c+é?#%2F"];
    equal((await call("enqueue", name, { id, delay: "1h" })).created, true);
    equal((await call("enqueue", name, { id })).created, false);
    equal((await call("get", name, id)).id, id);
    deepEqual((await call("move", name, id, { runAt: LATER, ifState: "delayed" })).runAt, LATER);
    equal((await call("cancel", name, id)).wasRunning, false);
    equal((await call("retry", name, id)).state, "ready");
    equal((await call("replace", name, id, { priority: "high" })).priority, "high");
    await call("delete", name, id);
    equal(await call("get", name, id), undefined);
  },

  async "times have the language's own types, and the user's data is left alone"({ client, name }) {
    const headers = { runAt: "soon", snake_case: "kept" };
    const job = await client()("enqueue", name, {
      ...{ runAt: LATER, timeout: { $duration: "5m" }, headers, body: { a_b: 1 } },
      window: { from: "08:00", to: "18:00", zone: "UTC" },
      onDead: { body: { $bytes: [255, 0] } },
    });
    deepEqual([job.dueAt, job.timeout, job.window.from], [LATER, "5m", "08:00"]);
    deepEqual([job.headers, JSON.parse(job.body), job.onDead.bodyBase64], [headers, { a_b: 1 }, "/wA="]);
  },

  async "what is no instant or no id is refused before it is sent"({ client, name, relay }) {
    const call = client();
    await rejects(call("enqueue", name, { runAt: { $notAnInstant: true } }), { field: "runAt" });
    for (const id of ["", ".", ".."]) await rejects(call("delete", name, id), { field: "id" });
    deepEqual(relay.calls("jobs"), []);
  },

  async "a refusal has its code and field, and is not sent again"({ client, name, relay }) {
    const refusal = { name: "RefusedError", status: 400, code: "invalid_input", field: "delay" };
    await rejects(client()("enqueue", name, { delay: "soon" }), refusal);
    equal(relay.calls("jobs").length, 1);
    await rejects(client({ token: "wrong" })("get", name, "a"), { code: "unauthorized" });
  },

  async "a list goes through all pages"({ client, name }) {
    const [call, ids] = [client(), Array.from({ length: 250 }, (_, n) => `a b+${n}`)];
    await call(
      "enqueueAll",
      name,
      [...ids, "other"].map((id) => ({ id })),
    );
    const listed = await call("list", name, { idPrefix: "a b+", state: "ready" });
    deepEqual(listed.map((job) => job.id).sort(), ids.sort());
  },

  async "a wait gives the result, or the job as it is"({ client, name, work }) {
    const call = client();
    await call("enqueue", name, { id: "a", body: ["return", { total: 3 }] });
    equal((await call("wait", name, "a", { upTo: "100ms" })).state, "ready");
    work();
    equal((await call("wait", name, "a", { upTo: "1m" })).result, '{"total":3}');
    await rejects(call("wait", name, "missing"), { code: "job_not_found" });
  },

  async "the test clock makes a job due"({ client, name }) {
    const call = client();
    const job = await call("enqueue", name, { delay: { $duration: "30m" } });
    assert.ok((await call("advanceClock", { $duration: "30m" })).$instant >= job.dueAt.$instant);
    equal((await call("get", name, job.id)).state, "ready");
  },

  async "a topic is configured, redriven, purged and deleted"({ client, name, topic }) {
    const call = client();
    await topic.add({ id: "a" }, { id: "b", delay: "1h" });
    const [{ leaseToken }] = (await topic.call("POST", "/claim", {})).jobs;
    await topic.call("POST", "/jobs/a/fail", { leaseToken, permanent: true });

    equal(
      (await call("topics.configure", name, { rate: "5/s", deadRetention: { $duration: "9m" } })).rate,
      "5/s",
    );
    equal((await call("topics.configure", name, { rate: null })).rate, undefined);
    equal((await call("topics.get", name)).deadRetention, "9m");
    assert.ok((await call("topics.list")).some((listed) => listed.name === name));
    equal(await call("topics.redrive", name), 1);
    equal(await call("topics.purge", name, "all", { idPrefix: "a" }), 1);
    equal(await call("topics.delete", name), 1);
  },

  async "a group is configured, listed and deleted"({ client, name, topic }) {
    const [call, group] = [client(), "acme/eu"];
    await topic.add({ id: "a", group }, { group: "other" });
    equal((await call("groups.configure", name, group, { concurrency: 2 })).concurrency, 2);
    equal((await call("groups.get", name, group)).head, "a");
    deepEqual(
      (await call("groups.list", name, { prefix: "acme" })).map((each) => each.name),
      [group],
    );
    equal(await call("groups.delete", name, group), 1);
  },

  async "a schedule is saved, changed, run and deleted"({ client, name }) {
    const call = client();
    const { next } = await call("schedules.save", name, { topic: name, cron: "0 3 * * *" });
    assert.match(next[0].$instant, /T03:00:00/);
    equal((await call("schedules.update", name, { paused: true })).paused, true);
    equal((await call("schedules.run", name)).topic, name);
    deepEqual(
      (await call("schedules.list")).map((each) => each.name),
      [name],
    );
    equal((await call("schedules.get", name)).cron, "0 3 * * *");
    await call("schedules.delete", name);
    await rejects(call("schedules.get", name), { code: "schedule_not_found" });
  },
};
