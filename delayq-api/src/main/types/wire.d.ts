// The API's replies as the dashboard gets them: plain JSON, with instants as text.
import type * as Client from "../../../../clients/typescript/src/schema.js";

type Wire<T> = T extends Date
  ? string
  : T extends string
    ? T
    : T extends object
      ? { [K in keyof T]: Wire<T[K]> }
      : T;

export type BatchCounts = Wire<Client.BatchCounts>;
export type Follower = Wire<Client.Follower>;
export type Group = Wire<Client.Group>;
export type GroupPage = Wire<Client.GroupPage>;
export type Job = Wire<Client.Job>;
export type JobPage = Wire<Client.JobPage>;
export type JobRef = Wire<Client.JobRef>;
export type JobSummary = Wire<Client.JobSummary>;
export type Retry = Wire<Client.Retry>;
export type Schedule = Wire<Client.Schedule>;
export type Schedules = Wire<Client.Schedules>;
export type Topic = Wire<Client.Topic>;
export type Window = Wire<Client.Window>;

// The clients have no calls that give the rest.

export interface AuditEntry {
  at: string;
  by?: string;
  action: string;
  topic?: string;
  target?: string;
  count?: number;
}

export interface AuditPage {
  entries: AuditEntry[];
  next: string | null;
}

export interface DownHost {
  topic: string;
  host: string;
  downSince: string;
  lastError: string;
  nextProbeAt: string;
}

export interface ListedNode {
  name: string;
  version: string;
  startedAt: string;
  seenAt: string;
  topics: string[];
  delivers: boolean;
}

export interface Node {
  name: string;
  now: string;
}

export interface Overview {
  countedAt?: string;
  topics?: Topic[];
}

export interface Session {
  tokensRequired: boolean;
  roles: string[];
  token?: Token;
}

export interface Token {
  name: string;
  role: string;
  topics?: string[];
  groups?: string[];
  keys?: string[];
  bodies: boolean;
  expiresAt?: string;
}

export interface Verdict {
  runAt: string;
  warnings?: string[];
}
