import { messageOf } from "@/lib/app-error";
import { env, VARIABLE_NAMES } from "@/lib/config/env";
import { assertSecretIsUsable } from "@/lib/config/secret";
import { git } from "@/lib/git/git-process";
import { readCertificates } from "@/lib/git/network";
import { readProxy } from "@/lib/network/proxy";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import type { Outcome } from "./diagnosis";

export async function checkSettings(): Promise<Outcome> {
  const problems = new Set<string>();
  const proxies = [() => readProxy("HTTPS_PROXY"), () => readProxy("HTTP_PROXY")];
  for (const check of [...VARIABLE_NAMES.map((name) => () => env(name)), ...proxies, assertSecretIsUsable]) {
    try {
      check();
    } catch (error) {
      problems.add(messageOf(error));
    }
  }
  const authorities = process.env.NODE_EXTRA_CA_CERTS;
  if (authorities && !(await readCertificates(authorities))) {
    problems.add(`NODE_EXTRA_CA_CERTS must name a readable PEM file of certificates, and ${authorities} is not one.`);
  }
  return problems.size > 0
    ? { state: "broken", detail: [...problems].join(" ") }
    : { state: "ok", detail: "Every variable that is set is valid." };
}

const OLDEST_GIT = "2.34";

export async function checkGit(): Promise<Outcome> {
  const version = (await git({ cwd: process.cwd() }, ["--version"])).replace("git version", "").trim();
  return version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0
    ? { state: "broken", detail: `Version ${version} is too old. Install git ${OLDEST_GIT} or newer.` }
    : { state: "ok", detail: `Version ${version}.` };
}

export async function checkSandbox({ isNeeded }: { isNeeded: boolean }): Promise<Outcome> {
  try {
    await openSandbox({ cacheKey: "doctor" });
    return { state: "ok", detail: "bubblewrap ran a command." };
  } catch (error) {
    return isNeeded
      ? { state: "broken", detail: `${messageOf(error)} Or switch it off under Settings → Repositories.` }
      : { state: "note", detail: `${messageOf(error)} Reviews work without one.` };
  }
}
