import { defineConfig } from "@playwright/test";
import { chromiumOnPath } from "./scripts/browser.mjs";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/global-setup.ts",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 180_000,
  expect: { timeout: 40_000 },
  reporter: "list",
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1360, height: 900 },
    // A spinner has the page drawn 60 times a second, and a fading dialog holds up the next click.
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromiumOnPath(),
      args: [
        // Without a graphics card, Chromium would emulate one.
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
      ],
    },
  },
});
