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
const ENGINE_LAYERS = ["engine", "steps", "fix", "replay", "panels", "checks", "agents"];

/** Every folder and loose file of lib/services. Each may import only those after it. */
const SERVICE_LAYERS = [
  "registry",
  "run-kinds",
  "pipelines",
  "evolution",
  "bot",
  "fixes",
  "replay",
  "panels",
  "threads",
  "publishing",
  "questions",
  "triage",
  "comments",
  "axes",
  "commands",
  "learning",
  "reviews",
  "runs",
  "agents",
  "inbox",
  "notifications",
  "insights",
  "spend",
  "sample",
  "conversation",
  "checkouts",
  "pulls",
  "renames",
  "tokens",
  "github-link",
  "members",
  "settings",
  "connections",
  "workspaces",
  "operations",
  "retention",
  "sandboxes",
  "once",
  "repositories",
  "problem-of",
  "run-use-case",
  "events",
  "audit",
  "permissions",
  "use-case",
  "result",
  "query-batch",
];

const serviceFiles = (name) => [`lib/services/${name}/**`, `lib/services/${name}.ts`];
const OUT_OF_ORDER = "A service imports only those after it in SERVICE_LAYERS: see docs/architecture.md.";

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
  {
    files: ["lib/**", "app/**/*.ts"],
    ignores: TESTS,
    rules: {
      "no-restricted-globals": [
        "error",
        {
          globals: [{ name: "fetch", message: "It ignores proxies. Use httpFetch, from lib/network." }],
          checkGlobalObject: true,
        },
      ],
    },
  },

  forbid(["lib/**"], DBOS, upwards(...FRONTS, ...folders("worker"))),
  forbid(["lib/worker/**"], upwards(...FRONTS)),
  forbid(["lib/cli/**"], DBOS, upwards("@/app/**", "@/components/**")),
  forbid(["app/**", "components/**"], DBOS, upwards(...folders("worker", "cli"))),
  SERVICE_LAYERS.flatMap((layer, index) => {
    const above = SERVICE_LAYERS.slice(0, index).join("|");
    const outside = upwards(...FRONTS, ...folders("worker", "auth"));
    const earlier = (prefix) => ({ regex: `^(${prefix})(${above})(/|$)`, message: OUT_OF_ORDER });
    return [
      forbid([`lib/services/${layer}/**`], DBOS, outside, earlier("@/lib/services/")),
      forbid([`lib/services/${layer}.ts`], DBOS, outside, earlier("@/lib/services/|\\./")),
    ];
  }),
  {
    files: ["lib/services/**"],
    ignores: [...TESTS, ...SERVICE_LAYERS.flatMap(serviceFiles)],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "Program", message: "Give this service its place in SERVICE_LAYERS, in eslint.config.mjs." },
      ],
    },
  },
  forbid(["lib/outbound/**"], DBOS, upwards(...FRONTS, ...folders("worker", "auth", "services"))),
  forbid(["lib/db/**"], DBOS, upwards(...FRONTS, ...folders("worker", "auth", "services", "outbound"))),
  ENGINE_LAYERS.map((layer, index) =>
    forbid(
      [`lib/${layer}/**`],
      DBOS,
      upwards(...FRONTS, ...SERVER, ...folders("worker", ...ENGINE_LAYERS.slice(0, index))),
    ),
  ),
  forbid(["lib/eval/**"], DBOS, upwards(...FRONTS, ...SERVER, ...folders("worker"))),
  forbid(
    ["lib/{ports,rules,symbols,sandbox,git,github,model,network,secrets,config}/**"],
    DBOS,
    upwards(...FRONTS, ...SERVER, ...folders("worker", ...ENGINE_LAYERS)),
  ),
  forbid(["lib/util/**"], {
    regex: "^(?!\\./|@/lib/app-error$|node:crypto$|zod$|minimatch$|yaml$|@exodus/bytes/)",
    message: "lib/util is pure, and knows nothing of the product.",
  }),
  // The browser runs lib/review too, and `stable-id` needs Node.
  forbid(["lib/review/**"], {
    regex:
      "^(?!\\./|@/lib/review/|@/lib/util/(?!stable-id$)|@/lib/app-error$|zod$|yaml$|diff$|sarif$|@pydantic/genai-prices$)",
    message: "lib/review is pure: no I/O and no framework.",
  }),
  forbid(["lib/review/publish/**"], {
    regex:
      "^(?!\\./|@/lib/review/|@/lib/util/(?!stable-id$)|@/lib/github/types$|zod$|lru-cache$|mdast|micromark-|unist-)",
    message: "lib/review is pure: no I/O and no framework.",
  }),
);
