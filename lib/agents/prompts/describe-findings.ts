import type { Finding } from "@/lib/review/finding";
import { clip } from "./clip";
import { printablePath } from "./render-diff";
import { untrusted } from "./untrusted";

function headline({ id, priority, kind, path, lines, title }: Finding): string {
  const range = lines ? `:${lines.start}-${lines.end}${lines.side === "base" ? " (deleted lines)" : ""}` : "";
  return `node_id: ${id}\n${priority} ${kind} at ${path === null ? "no file" : printablePath(path)}${range}\n${title}`;
}

/** Without authors and confidences, which would only bias the reader. */
export function describeFindings(findings: Finding[], maxCharactersEach: number): string {
  const entries = findings.map((finding) => {
    const code = finding.originalCode === null ? "" : `\nCode:\n${finding.originalCode}`;
    return `${headline(finding)}\n${clip(finding.body + code, maxCharactersEach)}`;
  });
  return `# Findings\n${entries.length > 0 ? untrusted("findings", entries.join("\n\n---\n")) : "None."}`;
}
