import type { Connection } from "./connection.js";
import type * as api from "./schema.js";
import { segment } from "./wire.js";

const pathOf = (name: string) => `/v1/schedules/${segment("name", name)}`;

export class Schedules {
  constructor(private readonly server: Connection) {}

  async list(): Promise<api.Schedule[]> {
    return (await this.server.call<api.Schedules>("GET", "/v1/schedules")).schedules;
  }

  async get(name: string): Promise<api.Schedule> {
    return this.server.call("GET", pathOf(name));
  }

  /** Creates or replaces it. */
  async save(name: string, body: api.NewSchedule): Promise<api.Schedule> {
    return this.server.call("PUT", pathOf(name), { body, repeatable: true });
  }

  /** Changes the fields that are named. */
  async update(name: string, body: api.ScheduleChange): Promise<api.Schedule> {
    return this.server.call("PATCH", pathOf(name), { body, repeatable: true });
  }

  /** Makes one of its jobs now. */
  async run(name: string): Promise<api.Job> {
    return this.server.call("POST", `${pathOf(name)}/run`);
  }

  async delete(name: string): Promise<void> {
    await this.server.call("DELETE", pathOf(name), { repeatable: true });
  }
}
