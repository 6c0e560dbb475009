import { git } from "@/lib/git/git-process";
import type { Outcome } from "./diagnosis";

const OLDEST = "2.34";

export async function checkGit(): Promise<Outcome> {
  const version = (await git({ cwd: process.cwd() }, ["--version"])).replace("git version", "").trim();
  return version.localeCompare(OLDEST, "en", { numeric: true }) < 0
    ? { state: "broken", detail: `Version ${version} is too old. Install git ${OLDEST} or newer.` }
    : { state: "ok", detail: `Version ${version}.` };
}
