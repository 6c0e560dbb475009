import next from "eslint-config-next/core-web-vitals";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const TESTS = ["**/*.test.{ts,tsx}", "**/testing/**", "e2e/**"];

const folders = (...names) => names.flatMap((name) => [`@/lib/${name}`, `@/lib/${name}/**`]);
const FRONTS = ["@/app/**", "@/components/**", ...folders("cli", "mcp")];
const SERVER = [
  ...folders("services", "outbound", "db", "auth"),
  "@prisma/**",
  "pg",
  "better-auth",
  "next",
  "next/**",
  "react",
];

const PARENT_FOLDER = { regex: "^\\.\\./", message: 'Import from another folder as "@/...".' };
const DBOS = { group: ["@dbos-inc/**"], message: "Only lib/worker may import DBOS." };
const upwards = (...group) => ({ group, message: "Imports point one way: see docs/architecture.md." });

const forbid = (files, ...patterns) => ({
  files,
  ignores: TESTS,
  rules: { "no-restricted-imports": ["error", { patterns: [PARENT_FOLDER, ...patterns] }] },
});

/** Each layer may import only those after it, and none of them knows of a database or a framework. */
const ENGINE_LAYERS = ["engine", "steps", "replay", "panels", "checks", "agents"];

export default defineConfig(
  globalIgnores([".next", "dist", "lib/db/generated", "next-env.d.ts", "test-results", "playwright-report"]),
  // React's rules compile each file, which is most of a lint's time.
  { files: ["{app,components}/**/*.{ts,tsx}"], extends: [next] },
  typescript.configs.recommended,
  {
    rules: {
      "@typescript-eslint/no-explicit-any": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      eqeqeq: ["error", "always", { null: "ignore" }],
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },

  forbid(["lib/**"], DBOS, upwards(...FRONTS, ...folders("worker"))),
  forbid(["lib/worker/**"], upwards(...FRONTS)),
  forbid(["lib/cli/**"], DBOS, upwards("@/app/**", "@/components/**")),
  forbid(["app/**", "components/**"], DBOS, upwards(...folders("worker", "cli"))),
  ENGINE_LAYERS.map((layer, index) =>
    forbid(
      [`lib/${layer}/**`],
      DBOS,
      upwards(...FRONTS, ...SERVER, ...folders("worker", ...ENGINE_LAYERS.slice(0, index))),
    ),
  ),
  forbid(["lib/eval/**"], DBOS, upwards(...FRONTS, ...SERVER, ...folders("worker"))),
  forbid(
    ["lib/{ports,rules,symbols,sandbox,git,github,model,secrets,config}/**"],
    DBOS,
    upwards(...FRONTS, ...SERVER, ...folders("worker", ...ENGINE_LAYERS)),
  ),
  forbid(["lib/review/**"], {
    regex: "^(?!\\./|@/lib/review/|@/lib/app-error$|zod$|minimatch$|yaml$|diff$|sarif$)",
    message: "lib/review is pure: no I/O and no framework.",
  }),
  forbid(["lib/review/publish/**"], {
    regex: "^(?!\\./|@/lib/review/|@/lib/github/types$|zod$|lru-cache$|mdast|micromark-|unist-)",
    message: "lib/review is pure: no I/O and no framework.",
  }),
);
