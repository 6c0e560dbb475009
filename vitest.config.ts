import { availableParallelism } from "node:os";
import { defineConfig, type Plugin } from "vitest/config";

const markdownAsText: Plugin = {
  name: "markdown-as-text",
  transform: (text, id) => (id.endsWith(".md") ? `export default ${JSON.stringify(text)};` : undefined),
};

const DATABASE_TESTS = "{app,bench,components,lib,scripts}/**/*.db.test.ts";

export default defineConfig({
  plugins: [markdownAsText],
  resolve: { alias: { "@": import.meta.dirname } },
  // As in the bundle. Under Vite's default, "development", the Markdown parser traces and asserts at every character.
  ssr: { resolve: { conditions: ["node"] } },
  test: {
    // Most tests spend part of their time waiting for git or Postgres, so the default of one core fewer leaves one idle.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Loading and warming Prisma, better-auth and Octokit again for each file takes longer than most files' tests.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    unstubEnvs: true,
    restoreMocks: true,
    setupFiles: ["lib/config/testing/isolate-environment.ts", "lib/sample/github/testing/conformance/vitest-setup.ts"],
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{app,bench,chaos,components,lib,scripts}/**/*.test.{ts,tsx}"],
          exclude: [DATABASE_TESTS],
        },
      },
      {
        extends: true,
        test: {
          name: "db",
          include: [DATABASE_TESTS],
          globalSetup: ["lib/db/testing/global-setup.ts"],
          setupFiles: ["lib/db/testing/empty-database.ts"],
        },
      },
    ],
  },
});
