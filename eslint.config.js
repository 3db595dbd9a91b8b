import { readFileSync } from "node:fs";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const unchecked = readFileSync(new URL("delayq-api/.unchecked", import.meta.url), "utf8").match(
  /^[^#\n].*/gm,
);

// To lint more JavaScript, take its folder off the ignored ones and give it a block with its globals.
export default defineConfig(
  globalIgnores(["**/dist", "**/target", ...unchecked]),
  globalIgnores(["benchmarks/peers/node/{bullmq,graphile-worker,trials}.js"]),
  {
    files: ["*.js", "delayq-api/*.js", "{clients,benchmarks}/**/*.{js,mjs}"],
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["delayq-api/src/**/*.js"],
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["clients/**/*.ts"],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
);
