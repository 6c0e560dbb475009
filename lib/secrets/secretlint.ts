import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintSourceCode } from "@secretlint/types";
import type { Match } from "./secret";

/** These know a few schemes only, and take in the code that follows. `logins.ts` and `assignments.ts` stand in for them. */
const REPLACED_RULES = /-(?:basicauth|database-connection-string)$/;
const REPLACED_MESSAGES = ["Npmrc_authToken", "PackageJSON_xOauthToken"];

// The preset's one filter obeys `secretlint-disable` comments, which a pull request could write.
const scanners = rules.filter(({ meta }) => meta.type === "scanner" && !REPLACED_RULES.test(meta.id));

/**
 * Runs the recommended preset's rules. They are called directly because @secretlint/core keeps profiler entries for
 * every call and searches them at each later one: a long-lived worker would grow and slow down without end.
 */
export async function scanWithSecretlint(text: string): Promise<Match[]> {
  const matches: Match[] = [];
  const context: SecretLintRuleContext = {
    sharedOptions: {},
    createTranslator: () => (id, data) => ({ message: "", messageId: String(id), data }),
    report: ({ message, range }) => {
      if (REPLACED_MESSAGES.includes(message.messageId)) return;
      matches.push({ kind: message.messageId, ...locate(text, range, message.data) });
    },
    ignore: () => {},
  };
  const source = { content: text, filePath: "text.txt", ext: ".txt" } as SecretLintSourceCode;
  for (const scanner of scanners) await scanner.create(context, {}).file?.(source);
  return matches;
}

function locate(text: string, [from, to]: readonly [number, number], data: object = {}): Omit<Match, "kind"> {
  // Some rules, AWS's among them, report the secret's length from where its variable's name starts.
  const value = Object.values(data).find((item): item is string => item?.length === to - from);
  const start = value ? Math.max(from, text.indexOf(value, from)) : from;
  return { start, end: start + to - from };
}
