// How values are written in requests and read from replies.
import { invalid } from "./errors.js";
import { INSTANT_FIELDS } from "./schema.js";

/** Fields that hold the user's own data, in which no name means anything to DelayQ. */
const OPAQUE = new Set(["body", "headers", "passrule", "result"]);
const UNITS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function encode(value: unknown, field = ""): unknown {
  if (OPAQUE.has(field) || typeof value !== "object" || value === null) return value;
  if (value instanceof Date) {
    // JSON would make it null, which means "now".
    if (Number.isNaN(value.getTime())) throw invalid(field, "is an invalid Date");
    return value.toISOString();
  }
  if (Array.isArray(value)) return value.map((item) => encode(item, field));
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) =>
      name === "body" && item instanceof Uint8Array
        ? ["bodyBase64", Buffer.from(item).toString("base64")]
        : [name, encode(item, name)],
    ),
  );
}

export function decode(value: unknown, field = ""): unknown {
  if (typeof value === "string") return INSTANT_FIELDS.has(field) ? new Date(value) : value;
  if (OPAQUE.has(field) || typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => decode(item, `${field}[]`));
  const fields = value as Record<string, unknown>;
  for (const name in fields) fields[name] = decode(fields[name], name);
  return fields;
}

export const topicPath = (topic: string) => `/v1/topics/${segment("topic", topic)}`;
export const jobPath = (topic: string, id: string) => `${topicPath(topic)}/jobs/${segment("id", id)}`;

export function segment(field: string, name: string): string {
  // A URL drops such segments, so a call for a job would reach its topic.
  if (["", ".", ".."].includes(name)) throw invalid(field, `is "${name}", which cannot be one`);
  return encodeURIComponent(name);
}

/** Not by URLSearchParams, which writes a space as a plus. DelayQ reads a plus as a plus. */
export function queryOf(parameters: object): string {
  const pairs = Object.entries(parameters)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

/** Reads a duration that the client itself must count. */
export function millis(field: string, duration: string): number {
  let total = 0;
  const rest = `_${duration}`.replace(
    /(\d+(?:\.\d+)?)(ms|[smhd])/g,
    (_, count: string, unit: keyof typeof UNITS) => {
      total += Number(count) * UNITS[unit];
      return "";
    },
  );
  if (!duration || rest !== "_" || total > UNITS.d) {
    throw invalid(field, `is "${duration}"; it must be like 500ms, 30s or 1h30m, and at most 1d`);
  }
  return Math.ceil(total);
}
