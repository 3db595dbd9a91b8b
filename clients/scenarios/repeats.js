// What a client sends again when it does not learn how a call went, and what it does not.
import { deepEqual, equal, rejects } from "node:assert/strict";
import { Relay } from "./relay.js";

const UNAVAILABLE = { name: "UnavailableError", code: "unavailable" };

export const repeats = {
  async "an enqueue makes one job through a lost reply or a 503"({ client, name, relay, topic }) {
    const call = client();
    relay.loseReply("jobs");
    equal((await call("enqueue", name)).created, true);
    relay.answer503("jobs");
    equal((await call("enqueue", name)).created, true);

    deepEqual(
      relay.calls("jobs").map(({ status }) => status),
      [201, 200, 201, 200],
    );
    equal((await topic.counts()).ready, 2);
  },

  async "after a lost reply it is unknown who took the caller's own id"({ client, name, relay }) {
    relay.loseReply("jobs");
    const job = await client()("enqueue", name, { id: "mine" });
    deepEqual([job.id, job.created], ["mine", undefined]);
  },

  async "a batch has one follower through a lost reply, even if it is empty"({
    client,
    name,
    relay,
    server,
  }) {
    const [call, then] = [client(), { topic: `${name}-after`, delay: "1h" }];
    for (const jobs of [[{}, {}], []]) {
      relay.loseReply("batch");
      const batch = await call("enqueueAll", name, jobs, { then });
      deepEqual(
        [...batch.jobs, batch.follower].map(({ created }) => created),
        [...jobs, then].map(() => true),
      );
      equal((await server.topic(then.topic).job(batch.follower.id)).batch.total, jobs.length);
    }
    equal((await server.topic(name).counts()).ready, 2);
    equal((await server.topic(then.topic).counts()).delayed, 2);
  },

  async "what is not safe to repeat is sent once"({ client, name, relay }) {
    const [call, debounced] = [client(), { id: "a", delay: "1h", debounce: {} }];
    for (const [route, ...words] of [
      ["jobs", "enqueue", name, debounced],
      ["batch", "enqueueAll", name, [debounced]],
      ["a", "replace", name, "a", {}],
      ["retry", "retry", name, "a"],
      ["purge", "topics.purge", name, "all"],
      ["clock", "advanceClock", "1s"],
    ]) {
      relay.loseReply(route);
      await rejects(call(...words), UNAVAILABLE);
      equal(relay.calls(route).length, 1, route);
    }
  },

  async "a debounced job gets no id of the client's making"({ client, name }) {
    await rejects(client()("enqueue", name, { delay: "1h", debounce: {} }), { code: "invalid_input" });
  },

  async "a call gives up on a server that is silent or gone"({ client, name, relay }) {
    relay.holdReply("jobs");
    await rejects(client({ timeout: "200ms", retryFor: "0s" })("enqueue", name), UNAVAILABLE);

    const gone = new Relay();
    await gone.start(relay.target);
    gone.close();
    await rejects(client({ url: gone.url, retryFor: "200ms" })("enqueue", name), UNAVAILABLE);
  },
};
