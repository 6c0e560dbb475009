import { existsSync } from "node:fs";
import path from "node:path";
import { succeeds } from "./run.mjs";

export function onPath(program) {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, program))
    .find((file) => existsSync(file));
}

let hasPackageLists = false;

/** Installs the first of these lists of packages that apt can. False where apt is absent or would ask for a password. */
export function installWithApt(...choices) {
  if (!onPath("apt-get")) return false;
  const asRoot = process.getuid() === 0 ? [] : ["sudo", "--non-interactive"];
  const apt = (...args) =>
    succeeds("env", [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args]);
  hasPackageLists ||= apt("update");
  return hasPackageLists && choices.some((packages) => apt("install", "--yes", "--no-install-recommends", ...packages));
}

export function installBubblewrap() {
  if (onPath("bwrap") || !onPath("apt-get")) return;
  console.error("Installing bubblewrap…");
  installWithApt(["bubblewrap"]);
}
