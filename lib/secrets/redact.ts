import { REDACTED } from "@/lib/review/diff";
import { scanAssignments } from "./assignments";
import { scanExtraPatterns } from "./extra-patterns";
import { kindOfFile } from "./file-kind";
import { scanKubernetes } from "./kubernetes";
import { scanLogins } from "./logins";
import { scanNearby } from "./nearby";
import type { Match, Secret } from "./secret";
import { kindOfValue, looksTyped } from "./values";

let secretlint: Promise<typeof import("./secretlint")> | undefined;

/** The rules load on first use. Call this to have them load while waiting for something else. */
export function loadSecretRules(): Promise<typeof import("./secretlint")> {
  return (secretlint ??= import("./secretlint"));
}

/**
 * In order, never overlapping, and without placeholders. Nothing in the text can switch a rule off.
 *
 * @param path of the file that the text is from, which tells `password: hunter` in YAML from the same in code
 */
export async function findSecrets(text: string, path: string = ""): Promise<Secret[]> {
  if (text === "") return [];
  const { scanWithSecretlint } = await loadSecretRules();
  const file = kindOfFile(path);
  const found = [
    ...[...(await scanWithSecretlint(text)), ...scanExtraPatterns(text)].flatMap((match) => judgeToken(text, match)),
    ...[scanLogins, scanAssignments, scanKubernetes, scanNearby].flatMap((scan) => scan(text, file)),
  ].sort((a, b) => a.start - b.start);
  const merged: Secret[] = [];
  for (const secret of found) {
    const previous = merged.at(-1);
    if (previous && secret.start <= previous.end) {
      previous.end = Math.max(previous.end, secret.end);
      previous.confident ||= secret.confident;
    } else merged.push(secret);
  }
  return merged;
}

function judgeToken(text: string, match: Match): Secret[] {
  if (match.kind === "PrivateKey") return [{ ...match, confident: true }];
  const token = text.slice(match.start, match.end).replace(/^https:\/\/[^/]+/, "");
  if (kindOfValue(token) === "placeholder") return [];
  // Many JSON web tokens are public, or long expired.
  return [{ ...match, confident: match.kind !== "JSON_WEB_TOKEN" && !looksTyped(token) }];
}

/** Puts `REDACTED` in place of each secret, once for each line that it covers, so line numbers hold. */
export async function redact(text: string, path?: string): Promise<string> {
  let redacted = "";
  let position = 0;
  for (const { start, end } of await findSecrets(text, path)) {
    redacted += text.slice(position, start) + text.slice(start, end).replace(/\S[^\r\n]*/g, REDACTED);
    position = end;
  }
  return redacted + text.slice(position);
}

/** Whether an excerpt could hold a piece of a secret that only shows as one in the whole file, as a key's lines do. */
export function mayContinueSecret(excerpt: string, path: string): boolean {
  // Outside of code, a value may stand any number of lines below what names it.
  if (kindOfFile(path).syntax !== "code") return true;
  return /PRIVATE KEY|["'`](?=[\w+/-]{0,40}\d)[\w+/-]{16}|(?:^|[^A-Za-z0-9+/])[A-Za-z0-9+/]{40}|^[ \t+]{0,80}(?:(?:value|default) {0,20}[:=] )?["'`]?(?=[^\s(.]{0,40}\d)[^\s(.]{12}/m.test(
    excerpt,
  );
}
