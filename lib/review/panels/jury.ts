import { z } from "zod";
import { wordOverlap } from "@/lib/review/duplicates";
import { severitySchema, weightOf, worstOf } from "./severity";

export const VOTES = ["PASS", "CONDITIONAL", "FAIL"] as const;
export type Vote = (typeof VOTES)[number];

export const RESULTS = ["PASS", "PASS_WITH_NOTES", "CONDITIONAL", "FAIL", "INCOMPLETE"] as const;
export type JuryResult = (typeof RESULTS)[number];

const CONSENSUS_LEVELS = ["strong", "partial", "divergent"] as const;
type ConsensusLevel = (typeof CONSENSUS_LEVELS)[number];

export const issueSchema = z.object({
  location: z.string().trim().max(500).describe("The section of the plan, or path:line."),
  issue: z.string().trim().min(1).max(2_000),
  severity: severitySchema,
  fix: z.string().trim().max(2_000).describe("The direction of the fix."),
  claimed: z.boolean().optional().describe("True only if it is the same defect as one that reviewers claim."),
});
export type Issue = z.infer<typeof issueSchema>;

export interface Ballot {
  juror: string;
  /** Null when it gave no valid vote. The reason then says why not. */
  vote: Vote | null;
  reason: string;
  issues: Issue[];
}

export const juryReportSchema = z.object({
  kind: z.literal("jury"),
  mode: z.enum(["code", "plan"]),
  result: z.enum(RESULTS),
  consensusLevel: z.enum(CONSENSUS_LEVELS),
  /** Null when it was asked to check no stance, or reached no result. */
  changedDirection: z.boolean().nullable(),
  votes: z.array(
    z.object({ juror: z.string(), vote: z.enum(VOTES).nullable(), reason: z.string(), dissent: z.boolean() }),
  ),
  /** Worst first. */
  issues: z.array(issueSchema.extend({ raisedBy: z.array(z.string()), alsoSaid: z.array(z.string()) })),
});
export type JuryReport = z.infer<typeof juryReportSchema>;

export function tally(votes: (Vote | null)[]): JuryResult {
  const count = (wanted: Vote | null): number => votes.filter((vote) => vote === wanted).length;
  if (count("FAIL") >= 2) return "FAIL";
  if (count(null) > 0) return "INCOMPLETE";
  if (count("PASS") === 3) return "PASS";
  return count("PASS") === 2 && count("CONDITIONAL") === 1 ? "PASS_WITH_NOTES" : "CONDITIONAL";
}

/** The result as one vote would put it. */
export function directionOf(result: JuryResult): Vote | null {
  if (result === "INCOMPLETE") return null;
  return result === "PASS_WITH_NOTES" ? "PASS" : result;
}

/** @param stance what the jury was asked to check, as a vote */
export function juryReport(mode: JuryReport["mode"], ballots: Ballot[], stance: Vote | null): JuryReport {
  const cast = ballots.map(({ vote }) => vote);
  const result = tally(cast);
  const direction = directionOf(result);
  const majority = VOTES.find((vote) => cast.filter((other) => other === vote).length >= 2);
  const isSplit = new Set(cast.filter((vote) => vote !== null)).size > 1;
  return {
    kind: "jury",
    mode,
    result,
    consensusLevel: consensusLevelOf(cast, majority),
    changedDirection: stance && direction && direction !== stance,
    votes: ballots.map(({ juror, vote, reason }) => ({
      juror,
      vote,
      reason,
      dissent: isSplit && vote !== null && vote !== majority,
    })),
    issues: mergeIssues(ballots),
  };
}

function consensusLevelOf(cast: (Vote | null)[], majority: Vote | undefined): ConsensusLevel {
  if (!majority) return "divergent";
  return cast.every((vote) => vote === majority) ? "strong" : "partial";
}

/** Jurors word one issue very differently. So the bar is low, and a merged issue keeps each juror's own words. */
const SAME_ISSUE_OVERLAP = 0.2;

function mergeIssues(ballots: Ballot[]): JuryReport["issues"] {
  const merged: JuryReport["issues"] = [];
  for (const { juror, issues } of ballots) {
    for (const issue of issues) {
      const likeness = (other: Issue): number =>
        wordOverlap(`${other.issue} ${other.fix}`, `${issue.issue} ${issue.fix}`);
      const [twin] = merged
        .filter(
          (other) => !other.raisedBy.includes(juror) && other.location.toLowerCase() === issue.location.toLowerCase(),
        )
        .filter((other) => likeness(other) >= SAME_ISSUE_OVERLAP)
        .sort((a, b) => likeness(b) - likeness(a));
      if (!twin) merged.push({ ...issue, raisedBy: [juror], alsoSaid: [] });
      else {
        twin.severity = worstOf([twin.severity, issue.severity]);
        twin.raisedBy.push(juror);
        if (!issue.claimed) delete twin.claimed;
        if (likeness(twin) < 1) twin.alsoSaid.push(`${juror}: ${issue.issue} ${issue.fix}`);
      }
    }
  }
  return merged.sort((a, b) => weightOf(b.severity) - weightOf(a.severity) || b.raisedBy.length - a.raisedBy.length);
}
