import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// To lint more JavaScript, take its folder off the ignored ones and give it a block with its globals.
export default defineConfig(
  globalIgnores(["**/dist", "**/target", "delayq-api"]),
  globalIgnores(["benchmarks/peers/node/{bullmq,graphile-worker,trials}.js"]),
  {
    files: ["*.js", "{clients,benchmarks}/**/*.{js,mjs}"],
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["clients/**/*.ts"],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
);
