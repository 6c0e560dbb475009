import type { Finding } from "@/lib/review/finding";

/**
 * The accepted bugs that one commit holds, each once, at its place there.
 *
 * @param findings as the passes on that commit left them, the latest pass first
 * @param acceptedAs by a filing's id, the finding that it is part of today; only for findings that are accepted today
 */
export function labelledBugs(headSha: string, findings: Finding[], acceptedAs: ReadonlyMap<string, string>): Finding[] {
  const bugs = new Map<string, Finding>();
  for (const finding of findings) {
    const id = acceptedAs.get(finding.id);
    if (id !== undefined && !bugs.has(id) && finding.kind === "bug" && holdsAt(headSha, finding)) bugs.set(id, finding);
  }
  return [...bugs.values()];
}

/** A resolved finding is carried into later passes, whose commits no longer have the bug. */
function holdsAt(headSha: string, { status, past, unreviewedFixSha }: Finding): boolean {
  if (status !== "resolved" || unreviewedFixSha || past === null || past.foundAgain !== "no") return true;
  return past.check?.headSha === headSha && past.check.result.status === "next_run";
}
