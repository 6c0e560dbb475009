import type { Finding } from "@/lib/review/finding";
import { clipToFit } from "./clip";
import { printablePath } from "./render-diff";
import { untrusted } from "./untrusted";

/**
 * The findings in full, unless together they are longer than `maxCharacters`. A checker is not told the authors, which
 * would only bias it.
 */
export function describeFindings(findings: Finding[], maxCharacters: number, { withAuthors = false } = {}): string {
  const texts = clipToFit(findings.map(textOf), maxCharacters);
  const entries = findings.map((finding, index) => {
    const { id, priority, kind, path, lines, title } = finding;
    const range = lines ? `:${lines.start}-${lines.end}${lines.side === "base" ? " (deleted lines)" : ""}` : "";
    const facts = `${priority} ${kind} at ${path === null ? "no file" : printablePath(path)}${range}`;
    return `node_id: ${id}\n${facts}${withAuthors ? `, ${authorsOf(finding)}` : ""}\n${title}\n${texts[index]}`;
  });
  return `# Findings\n${entries.length > 0 ? untrusted("findings", entries.join("\n\n---\n")) : "None."}`;
}

function textOf({ body, trail, originalCode }: Finding): string {
  const code = originalCode === null ? [] : [`Code:\n${originalCode}`];
  return [body, ...trail.map((step) => `- ${step}`), ...code].join("\n");
}

function authorsOf({ author, confidence, confirmations, disputes }: Finding): string {
  const names = (all: Finding["disputes"]): string => all.map((each) => each.author.name).join(", ");
  return [
    `filed by ${author.name} with confidence ${confidence}`,
    ...(confirmations.length > 0 ? [`${names(confirmations)} agreed`] : []),
    ...(disputes.length > 0 ? [`${names(disputes)} objected`] : []),
  ].join("; ");
}
