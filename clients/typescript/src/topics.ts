import type { Connection } from "./connection.js";
import type * as api from "./schema.js";
import { topicPath } from "./wire.js";

/** Narrows a call to some of a topic's jobs. */
export interface Selection {
  idPrefix?: string;
  host?: string;
  group?: string;
}

export class Topics {
  constructor(private readonly server: Connection) {}

  async list(): Promise<api.Topic[]> {
    return (await this.server.call<api.Topics>("GET", "/v1/topics")).topics;
  }

  async get(topic: string): Promise<api.Topic> {
    return this.server.call("GET", topicPath(topic));
  }

  /** Changes the settings that are named. `null` clears one. */
  async configure(topic: string, body: api.TopicChange): Promise<api.Topic> {
    return this.server.call("PATCH", topicPath(topic), { body, repeatable: true });
  }

  /** Retries the dead jobs, or else those that are `retrying`, and counts them. */
  async redrive(
    topic: string,
    query: Selection & { spread?: api.GivenDuration; retrying?: boolean } = {},
  ): Promise<number> {
    return (await this.server.call<api.Count>("POST", `${topicPath(topic)}/redrive`, { query })).count;
  }

  /** Erases the jobs in a state, or in `all`, and counts them. */
  async purge(topic: string, state: api.State, selection: Selection = {}): Promise<number> {
    const query = { ...selection, state };
    return (await this.server.call<api.Count>("POST", `${topicPath(topic)}/purge`, { query })).count;
  }

  /** Erases the topic's jobs, groups and settings, and counts the jobs. */
  async delete(topic: string): Promise<number> {
    return (await this.server.call<api.Count>("DELETE", topicPath(topic))).count;
  }
}
