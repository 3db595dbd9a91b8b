import type { Connection } from "./connection.js";
import type { Count, Group, GroupChange } from "./schema.js";
import { segment, topicPath } from "./wire.js";

const pathOf = (topic: string, group: string) => `${topicPath(topic)}/groups/${segment("group", group)}`;

export class Groups {
  constructor(private readonly server: Connection) {}

  /** Those that have an unfinished job or a setting. */
  list(topic: string, filter: { prefix?: string } = {}): AsyncGenerator<Group> {
    return this.server.pages(`${topicPath(topic)}/groups`, "groups", filter);
  }

  async get(topic: string, group: string): Promise<Group> {
    return this.server.call("GET", pathOf(topic, group));
  }

  /** Changes the settings that are named. `null` clears one. */
  async configure(topic: string, group: string, body: GroupChange): Promise<Group> {
    return this.server.call("PATCH", pathOf(topic, group), { body, repeatable: true });
  }

  /** Erases the group's jobs and settings, and counts the jobs. */
  async delete(topic: string, group: string): Promise<number> {
    return (await this.server.call<Count>("DELETE", pathOf(topic, group))).count;
  }
}
