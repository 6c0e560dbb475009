import { messageOf } from "@/lib/app-error";
import { env, VARIABLE_NAMES } from "@/lib/config/env";
import { assertSecretIsUsable } from "@/lib/config/secret";
import type { Outcome } from "./diagnosis";

export async function checkSettings(): Promise<Outcome> {
  const problems = new Set<string>();
  for (const check of [...VARIABLE_NAMES.map((name) => () => env(name)), assertSecretIsUsable]) {
    try {
      check();
    } catch (error) {
      problems.add(messageOf(error));
    }
  }
  return problems.size > 0
    ? { state: "broken", detail: [...problems].join(" ") }
    : { state: "ok", detail: "Every variable that is set is valid." };
}
