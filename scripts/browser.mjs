import { existsSync } from "node:fs";
import { run, succeeds } from "./run.mjs";
import { installWithApt, onPath } from "./system-packages.mjs";

/** The headless shell opens a page in under half the time. Undefined leaves Playwright to use its own download. */
export function chromiumOnPath() {
  return onPath("chromium-headless-shell") ?? onPath("chromium") ?? onPath("chromium-browser");
}

/** Whether there is one on PATH afterwards. It needs none of the npm packages. */
export function installChromiumFromDebian() {
  if (chromiumOnPath()) return true;
  // Ubuntu's package of that name is only a pointer to a snap.
  if (!onPath("apt-get") || !succeeds("grep", ["-qx", "ID=debian", "/etc/os-release"])) return false;
  console.error("Installing Chromium…");
  return installWithApt(["chromium-headless-shell", "fonts-liberation"], ["chromium", "fonts-liberation"]);
}

export async function installBrowser() {
  if (chromiumOnPath()) return;
  const { chromium } = await import("@playwright/test");
  if (existsSync(chromium.executablePath())) return;
  if (!installChromiumFromDebian()) run("playwright", ["install", "chromium"]);
}
