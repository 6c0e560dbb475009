import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import type { Secret } from "./secret";

// The preset's one filter obeys `secretlint-disable` comments, which a pull request could write.
const scanners = rules.filter(({ meta }) => meta.type === "scanner");

/**
 * Runs the recommended preset's rules. They are called directly because @secretlint/core keeps profiler entries for
 * every call and searches them at each later one: a long-lived worker would grow and slow down without end.
 */
export async function scanWithSecretlint(text: string): Promise<Secret[]> {
  const secrets: Secret[] = [];
  const context: SecretLintRuleContext = {
    sharedOptions: {},
    createTranslator: () => (id, data) => ({ message: "", messageId: String(id), data }),
    report: ({ message, range }) => secrets.push({ kind: message.messageId, ...locate(text, range, message.data) }),
    ignore: () => {},
  };
  const source = { content: text, filePath: "text.txt", ext: ".txt" } as SecretLintSourceCode;
  for (const scanner of scanners) await scanner.create(context, {}).file?.(source);
  return secrets;
}

function locate(text: string, [from, to]: readonly [number, number], data: object = {}): Omit<Secret, "kind"> {
  // Some rules, AWS's among them, report the secret's length from where its variable's name starts.
  const value = Object.values(data).find((item): item is string => item?.length === to - from);
  const start = value ? Math.max(from, text.indexOf(value, from)) : from;
  // Of a URL only the password is secret, and these rules run on into the code that follows it.
  const password = value?.match(/^[\w+:]+\/\/[^:/]+:([^@/]+)@/d)?.indices?.[1];
  return password ? { start: start + password[0], end: start + password[1] } : { start, end: start + to - from };
}
