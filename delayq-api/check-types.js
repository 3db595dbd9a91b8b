// Type-checks the dashboard. The tsc command cannot leave out a script that a checked one imports.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const folder = fileURLToPath(new URL(".", import.meta.url));
const unchecked = readFileSync(`${folder}.unchecked`, "utf8").split("\n");
const { config } = ts.readConfigFile(`${folder}tsconfig.json`, ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, folder);

const findings = [...errors, ...ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options))].filter(
  ({ file }) => !unchecked.includes(`**/dashboard/${basename(file?.fileName ?? "")}`),
);
process.stderr.write(ts.formatDiagnostics(findings, ts.createCompilerHost(options)));
process.exitCode = findings.length > 0 ? 1 : 0;
