import { existsSync } from "node:fs";
import path from "node:path";
import { run, succeeds } from "./run.mjs";

function onPath(program) {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, program))
    .find((file) => existsSync(file));
}

/** The headless shell opens a page in under half the time. Undefined leaves Playwright to use its own download. */
export function chromiumOnPath() {
  return onPath("chromium-headless-shell") ?? onPath("chromium") ?? onPath("chromium-browser");
}

function installWithApt() {
  // Ubuntu's package of that name is only a pointer to a snap.
  if (!onPath("apt-get") || !succeeds("grep", ["-qx", "ID=debian", "/etc/os-release"])) return false;
  const asRoot = process.getuid() === 0 ? [] : ["sudo", "--non-interactive"];
  const apt = (...args) =>
    succeeds("env", [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args]);
  const install = (browser) => apt("install", "--yes", "--no-install-recommends", browser, "fonts-liberation");
  return apt("update") && (install("chromium-headless-shell") || install("chromium"));
}

export async function installBrowser() {
  if (chromiumOnPath()) return;
  const { chromium } = await import("@playwright/test");
  if (existsSync(chromium.executablePath())) return;
  console.error("Installing Chromium…");
  if (!installWithApt()) run("playwright", ["install", "chromium"]);
}
