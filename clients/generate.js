// Writes both clients' types from the OpenAPI document. With --check, fails if they differ from it.
import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "yaml";

const DOCUMENT = "../delayq-api/src/main/resources/io/delayq/api/internal/openapi.yaml";
const NOTICE = "Generated from openapi.yaml by `npm run generate`. Do not edit.";
const at = (path) => new URL(path, import.meta.url);
const { schemas } = parse(readFileSync(at(DOCUMENT), "utf8"), { merge: true, maxAliasCount: -1 }).components;

const nameOf = (schema) => schema.$ref.split("/").at(-1);
const basesOf = (schema) => (schema.allOf ?? []).filter((part) => part.$ref).map(nameOf);
const isRecord = (schema) => Boolean(schema.properties ?? schema.allOf);

function reachable(roots) {
  const names = new Set(roots.split(/\s+/));
  for (const name of names) {
    for (const [, used] of JSON.stringify(schemas[name]).matchAll(/schemas\/(\w+)/g)) names.add(used);
  }
  return names;
}

const requests = reachable(`Batch Move Claim Extension Settlements TopicChange GroupChange NewSchedule`);
const replies = reachable(`CancelledJob JobPage BatchReceipts LeasedJobs SettlementReceipts Topics Count
  GroupPage Schedules Clock Problem`);

/** Its bases and its own fields. */
function shapeOf(record) {
  const schema = schemas[record];
  const own = (schema.allOf ?? [schema]).filter((part) => !part.$ref);
  const required = own.flatMap((part) => part.required ?? []);
  const properties = Object.assign({}, ...own.map((part) => part.properties));
  // In Python a type cannot require a field of its base, nor can a reply have a request as a base.
  const requiresMore = required.some((name) => !(name in properties));
  const copied = basesOf(schema).filter(
    (base) => requiresMore || requests.has(base) !== requests.has(record),
  );
  const inherited = copied.flatMap((base) => shapeOf(base).fields);
  const fields = [...inherited, ...Object.entries(properties).map(([name, type]) => ({ name, type }))]
    .filter(({ type }) => !type.readOnly)
    .map((field) => ({ ...field, required: field.required || required.includes(field.name) }));
  return { bases: basesOf(schema).filter((base) => !copied.includes(base)), fields };
}

function typeOf(schema, language) {
  const inner = (each) => typeOf(each, language);
  if (schema.$ref) return nameOf(schema);
  if (schema.anyOf) return schema.anyOf.map(inner).join(" | ");
  if (schema.enum) return language.oneOf(schema.enum.map((value) => `"${value}"`));
  if (schema["x-extensible-enum"]) return language.open(schema["x-extensible-enum"].map((v) => `"${v}"`));
  // A nullable duration is spelt out in the document, with no reference.
  if (String(schema.type) === "string,number,null") return `GivenDuration | ${language.null}`;
  if (Array.isArray(schema.type)) return schema.type.map((type) => inner({ ...schema, type })).join(" | ");
  if (schema.type === "array") return language.array(inner(schema.items));
  if (schema.additionalProperties) return language.map(inner(schema.additionalProperties));
  const plain = language[schema.type ?? "any"];
  if (!plain) throw new Error(`no type is known for ${JSON.stringify(schema)}`);
  return plain;
}

/** Aliases come first, and each record after its bases. */
function declarations(language) {
  const names = [...new Set([...requests, ...replies])].sort();
  const withBases = (name) => [...basesOf(schemas[name]).flatMap(withBases), name];
  const records = new Set(names.filter((name) => isRecord(schemas[name])).flatMap(withBases));
  return [
    ...names
      .filter((name) => !records.has(name))
      .map((name) => language.alias(name, language.own[name] ?? typeOf(schemas[name], language))),
    ...[...records].map((name) => language.record(name, shapeOf(name))),
  ].join("\n");
}

const typescript = {
  ...{ string: "string", integer: "number", number: "number", boolean: "boolean", null: "null" },
  any: "unknown",
  own: { Instant: "Date", GivenInstant: "Date | string", GivenDuration: "string" },
  oneOf: (values) => values.join(" | "),
  open: (values) => `${values.join(" | ")} | (string & {})`,
  array: (item) => `${item}[]`,
  map: (value) => `Record<string, ${value}>`,
  alias: (name, type) => `export type ${name} = ${type};`,
  record(name, { bases, fields }) {
    if (fields.length === 0) return `\nexport type ${name} = ${bases.join(" & ")};`;
    const lines = fields.flatMap(({ name, type, required }) => [
      ...(type.description ? [`  /** ${type.description} */`] : []),
      `  ${name}${required ? "" : "?"}: ${typeOf(type, typescript)};`,
    ]);
    const heritage = bases.length > 0 ? ` extends ${bases.join(", ")}` : "";
    return [`\nexport interface ${name}${heritage} {`, ...lines, "}"].join("\n");
  },
};

const python = {
  ...{ string: "str", integer: "int", number: "float", boolean: "bool", null: "None" },
  any: "object",
  own: {
    Instant: "datetime",
    Duration: "timedelta",
    GivenInstant: "datetime | str",
    GivenDuration: "timedelta | str",
  },
  oneOf: (values) => `Literal[${values.join(", ")}]`,
  open: () => "str",
  array: (item) => `Sequence[${item}]`,
  map: (value) => `Mapping[str, ${value}]`,
  alias: (name, type) => `${name}: TypeAlias = ${type}`,
  record(name, { bases, fields }) {
    const given = requests.has(name);
    const lines = fields.flatMap(({ name, type, required }) => {
      const key = name === "from" ? "from_" : name.replace(/[A-Z]/g, (upper) => `_${upper.toLowerCase()}`);
      const plain = typeOf(type, python);
      const [needed, optional] = given ? [`Required[${plain}]`, plain] : [plain, `${plain} | None = None`];
      return [
        `    ${key}: ${required ? needed : optional}`,
        ...(type.description ? [`    """${type.description}"""`] : []),
      ];
    });
    const heritage = bases.join(", ");
    const head = given
      ? `class ${name}(${heritage || "TypedDict"}, total=False):`
      : `@dataclass(frozen=True, kw_only=True)\nclass ${name}${heritage && `(${heritage})`}:`;
    return [`\n\n${head}`, ...(lines.length > 0 ? lines : ["    pass"])].join("\n");
  },
};

const instantFields = [...replies]
  .filter((name) => isRecord(schemas[name]))
  .flatMap((name) => shapeOf(name).fields)
  .filter(({ type }) => /^Instant\b/.test(typeOf(type, typescript)))
  .map(({ name, type }) => `"${name}${type.items ? "[]" : ""}"`);

const files = {
  "typescript/src/schema.ts": `// ${NOTICE}

export const INSTANT_FIELDS = new Set([${[...new Set(instantFields)].sort().join(", ")}]);

${declarations(typescript)}
`,
  "python/delayq/schema.py": `"""${NOTICE}"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, Required, TypeAlias, TypedDict

${declarations(python)}
`,
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) {
    writeFileSync(at(path), text);
  } else if (readFileSync(at(path), "utf8") !== text) {
    console.error(`clients/${path} does not follow openapi.yaml; run: npm run generate`);
    process.exitCode = 1;
  }
}
