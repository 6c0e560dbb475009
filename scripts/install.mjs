import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { ROOT, run } from "./run.mjs";

function packagesIn(lockFile) {
  const file = path.join(ROOT, lockFile);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}

/** Installs the locked dependencies, unless they are already there. */
export function install() {
  const installed = packagesIn("node_modules/.package-lock.json");
  const isCurrent = Object.entries(packagesIn("package-lock.json")).every(
    ([name, { version, optional, devOptional }]) =>
      name === "" || (name in installed ? installed[name].version === version : optional || devOptional),
  );
  if (isCurrent) return;
  console.error("Installing dependencies…");
  run("npm", ["ci", "--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"], {
    aside: true,
  });
}
