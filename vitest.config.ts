import { defineConfig, type Plugin } from "vitest/config";

const markdownAsText: Plugin = {
  name: "markdown-as-text",
  transform: (text, id) => (id.endsWith(".md") ? `export default ${JSON.stringify(text)};` : undefined),
};

const DATABASE_TESTS = "{app,bench,components,lib,scripts}/**/*.db.test.ts";

export default defineConfig({
  plugins: [markdownAsText],
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    unstubEnvs: true,
    setupFiles: ["lib/config/testing/isolate-environment.ts"],
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{app,bench,components,lib,scripts}/**/*.test.{ts,tsx}"],
          exclude: [DATABASE_TESTS],
        },
      },
      {
        extends: true,
        test: {
          name: "db",
          include: [DATABASE_TESTS],
          globalSetup: ["lib/db/testing/global-setup.ts"],
          setupFiles: ["lib/db/testing/database-per-file.ts"],
        },
      },
    ],
  },
});
