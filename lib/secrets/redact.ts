import { REDACTED } from "@/lib/review/diff";
import { scanExtraPatterns } from "./extra-patterns";
import type { Secret } from "./secret";

let secretlint: Promise<typeof import("./secretlint")> | undefined;

/** The rules load on first use. Call this to have them load while waiting for something else. */
export function loadSecretRules(): Promise<typeof import("./secretlint")> {
  return (secretlint ??= import("./secretlint"));
}

/** In order, and never overlapping. Nothing in the text can switch a rule off. */
export async function findSecrets(text: string): Promise<Secret[]> {
  if (text === "") return [];
  const { scanWithSecretlint } = await loadSecretRules();
  const found = [...(await scanWithSecretlint(text)), ...scanExtraPatterns(text)].sort((a, b) => a.start - b.start);
  const merged: Secret[] = [];
  for (const secret of found) {
    const previous = merged.at(-1);
    if (previous && secret.start <= previous.end) previous.end = Math.max(previous.end, secret.end);
    else merged.push(secret);
  }
  return merged;
}

/** Puts `REDACTED` in place of each secret, once for each line that it covers, so line numbers hold. */
export async function redact(text: string): Promise<string> {
  let redacted = "";
  let position = 0;
  for (const { start, end } of await findSecrets(text)) {
    redacted += text.slice(position, start) + text.slice(start, end).replace(/\S[^\r\n]*/g, REDACTED);
    position = end;
  }
  return redacted + text.slice(position);
}

/** Whether an excerpt could be a piece of a secret that only shows as one in the whole file, as a key's lines do. */
export function mayContinueSecret(excerpt: string): boolean {
  return excerpt.includes("PRIVATE KEY") || /(?:^|[^A-Za-z0-9+/])[A-Za-z0-9+/]{40}/.test(excerpt);
}
