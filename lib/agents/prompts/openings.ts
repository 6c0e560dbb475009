import type { Message } from "@/lib/ports/model";
import type { Finding } from "@/lib/review/finding";
import type { ReviewerRole } from "@/lib/review/levels";
import { AGENT_BRIEFS, LEAD, SHARED_BRIEFS } from "@/lib/agents/briefs";
import { describeFindings } from "./describe-findings";
import { clip, untrusted } from "./untrusted";

/** The first two messages are byte-identical for every reviewer of one group, so providers cache them once. */
export function reviewOpening(change: string, role: ReviewerRole): Message[] {
  return [
    { role: "system", text: `${SHARED_BRIEFS.panel}\n${SHARED_BRIEFS.review}` },
    { role: "user", text: change, cacheBreakpoint: true },
    {
      role: "user",
      text: `Your role: ${role}.\n\n${AGENT_BRIEFS[role]}\nFile any serious defect that you meet outside your remit too.`,
    },
  ];
}

export function crossCheckOpening(change: string, role: ReviewerRole, findings: Finding[]): Message[] {
  return [
    { role: "system", text: SHARED_BRIEFS.panel },
    { role: "user", text: change },
    { role: "user", text: `Your role: ${role}.\n\n${SHARED_BRIEFS.crossCheck}\n${describeFindings(findings, 6_000)}` },
  ];
}

/** @param room the characters that the findings and the reviewers' summaries may take together */
export function leadOpening(change: string, findings: Finding[], summaries: string[], room: number): Message[] {
  const each = Math.min(1_200, Math.floor((room * 0.6) / Math.max(findings.length, 1)));
  const reports = `# What the reviewers said\n${untrusted("summaries", clip(summaries.join("\n"), room * 0.2))}`;
  return [
    { role: "system", text: SHARED_BRIEFS.panel },
    { role: "user", text: `${change}\n\n${reports}\n\n${describeFindings(findings, each)}` },
    { role: "user", text: `Your role: ${LEAD}.\n\n${AGENT_BRIEFS.lead}` },
  ];
}
