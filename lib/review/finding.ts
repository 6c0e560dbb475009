import { z } from "zod";
import type { CheckDecision } from "./axes/check-decision";
import type { Side } from "./diff";
import type { Proof } from "./replay/proof";
import { fixCheckSchema } from "./rereview/fix-check";

export const KINDS = ["bug", "suggestion", "recommendation", "question", "ticket"] as const;
export const PRIORITIES = ["P0", "P1", "P2", "P3"] as const;
export const CATEGORIES = [
  "security",
  "stability",
  "data_integrity",
  "correctness",
  "performance",
  "maintainability",
] as const;
export const STATUSES = ["open", "consensus-ready", "resolved", "dismissed"] as const;
export const DISMISS_REASONS = ["wrong", "intended", "not_worth_it", "duplicate"] as const;

export type Priority = (typeof PRIORITIES)[number];
export type Category = (typeof CATEGORIES)[number];
export type Status = (typeof STATUSES)[number];
export type DismissReason = (typeof DISMISS_REASONS)[number];
export type Bucket = "consensus" | "disputed" | "unconfirmed";

/** What an author says about a defect. */
export const claimSchema = z.object({
  kind: z.enum(KINDS),
  priority: z.enum(PRIORITIES),
  category: z.enum(CATEGORIES),
  title: z.string().trim().min(1).max(300),
  body: z.string().trim().max(100_000),
  confidence: z.number().min(0).max(1),
});
export type Claim = z.infer<typeof claimSchema>;

/** The part of a claim that the verdict reads. */
export type Rating = Pick<Claim, "kind" | "priority" | "confidence">;

export const findingEditSchema = claimSchema
  .extend({
    suggestedCode: z.string().max(100_000).nullable(),
    /** The code that the suggestion replaces, since a merge or a ruling can show a filing on other lines. */
    suggestedFor: z.string().nullable(),
  })
  .partial();
export type FindingEdit = z.infer<typeof findingEditSchema>;

export interface Author {
  id: string;
  kind: "agent" | "person" | "tool";
  name: string;
}

export interface Lines {
  side: Side;
  start: number;
  end: number;
}

/** A finding may have no file, or a file and no lines. */
export interface Place {
  path: string | null;
  lines: Lines | null;
  /** The whole of the anchored lines. */
  originalCode: string | null;
  /** Replaces the whole of the anchored lines; the empty string deletes them. */
  suggestedCode: string | null;
}

/** What a reviewer says, and where. */
export type Statement = Claim & Place;

export const NO_PLACE: Place = { path: null, lines: null, originalCode: null, suggestedCode: null };

/** How near to a place its file was edited. Farthest first. */
export const NEARNESS = ["elsewhere", "beside", "on"] as const;
export type Nearness = (typeof NEARNESS)[number];

/** What became of a filing between the pass that it came from and this one. */
export const pastSchema = z.object({
  /** Since it was last stated, checked or dismissed. */
  codeChanged: z.boolean(),
  /** The nearest edit since it was last stated or dismissed. It is fixed when the pass opens, and no check clears it. */
  edited: z.enum(NEARNESS).optional(),
  /** A check had closed it, and it was reopened because that check's evidence no longer stood. */
  fixOutdated: z.boolean().optional(),
  /** What a person suggested for lines that have since changed. It is shown, and never published. */
  outdatedSuggestion: z.string().optional(),
  /** Whether a reviewer of this pass met it again, and whether that reopened it. */
  foundAgain: z.enum(["no", "still_open", "reopened"]),
  /** The latest, which may be of an earlier commit. */
  check: fixCheckSchema.nullable(),
});
export type Past = z.infer<typeof pastSchema>;

/** Why a finding is kept out of the front, whatever the level says. It still counts in the verdict. */
export const foldSchema = z.discriminatedUnion("by", [
  z.object({ by: z.literal("unchanged_code") }),
  z.object({ by: z.literal("rule"), ruleId: z.string(), text: z.string() }),
]);
export type Fold = z.infer<typeof foldSchema>;

/** The post in which a person has raised or defended a defect. A reviewer names it; the facts are the host's. */
export const raisedInSchema = z.object({
  /** Null for a comment or a review, which is on no file. */
  threadId: z.string().nullable(),
  author: z.string(),
  /** Only the post of someone who is known to have write access holds a finding back. */
  canWrite: z.boolean(),
  url: z.string(),
  excerpt: z.string(),
});
export type RaisedIn = z.infer<typeof raisedInSchema>;

/** The first by someone who can write, or else the first. */
export function weightiestPost(posts: (RaisedIn | undefined)[]): RaisedIn | undefined {
  return posts.find((post) => post?.canWrite) ?? posts.find(Boolean);
}

/** Where the lead put a finding, counted from 0, and whether it chose it for a comment of its own. */
export const leadRankSchema = z.object({ position: z.number(), chosen: z.boolean() });
export type LeadRank = z.infer<typeof leadRankSchema>;

/** One author's own statement of a defect, as stored. */
export interface Filing extends Claim, Place {
  id: string;
  author: Author;
  /** The first filing of the same defect. That one holds `state` and `edit` for all of them. */
  mergedInto: string | null;
  state: "open" | "resolved" | "dismissed";
  /** Only while it is dismissed, and if a person said why. */
  dismissReason?: DismissReason;
  edit: FindingEdit | null;
  /** Null in the pass in which it was filed. */
  past: Past | null;
  fold: Fold | null;
  /** The evidence beyond its own lines, a step each, such as `src/cart.ts:40 passes null`. */
  trail?: string[];
  raisedIn?: RaisedIn;
  leadRank?: LeadRank;
  proof?: Proof;
  /** The newer commit at which Verify fix resolved it, for as long as no pass has reviewed that commit. */
  unreviewedFixSha?: string;
}

export interface Endorsement {
  author: Author;
  reason: string;
  /** From a checker who found a part of the claim wrong. */
  correction?: string;
  /** From a checker who would rate it otherwise. It changes nothing unless a person sides with it. */
  priority?: Priority;
}

export interface Opinion extends Endorsement {
  filingId: string;
  stance: "confirm" | "dispute" | "withdraw";
}

export interface Ruling {
  key: string;
  /** Null lets both sides stand. */
  sideId: string | null;
  by: Author;
}

/** Everything that was said in one pass. Opinions are oldest first; no other order matters. */
export interface Ledger {
  filings: Filing[];
  opinions: Opinion[];
  rulings: Ruling[];
  decisions: CheckDecision[];
}

/** One defect as people see it: its filings merged, with rulings and edits applied. */
export interface Finding extends Claim, Place {
  id: string;
  author: Author;
  status: Status;
  bucket: Bucket;
  upFront: boolean;
  /** The best among its filings. It ends when a person changes the priority. */
  leadRank?: LeadRank;
  trail: string[];
  /** From any of its filings. It bears on publishing alone: never on the rank, the status or the verdict. */
  raisedIn?: RaisedIn;
  /** Every original statement, strictest first. */
  filings: Filing[];
  edit: FindingEdit | null;
  /** Null when it is new in this pass. */
  past: Past | null;
  fold: Fold | null;
  proof?: Proof;
  unreviewedFixSha?: string;
  confirmations: Endorsement[];
  disputes: Endorsement[];
}

/** All that a peer said, as one text. */
export function endorsementText({ reason, correction, priority }: Endorsement): string {
  return [reason, correction && `Correction: ${correction}`, priority && `I would rate it ${priority}.`]
    .filter(Boolean)
    .join(" ");
}

/** Whether the author has changed the code under a filing of an earlier pass. */
export function wasEdited({ past }: Filing): boolean {
  return past?.edited === "on" || past?.codeChanged === true;
}

export function isLive(finding: { status: Status }): boolean {
  return finding.status === "open" || finding.status === "consensus-ready";
}

/** The id of a filing stays good after it was merged into another. */
export function findingWith(findings: Finding[], filingId: string | null): Finding | undefined {
  return findings.find(({ filings }) => filings.some(({ id }) => id === filingId));
}

/** 0 for P0, 3 for P3. */
export function priorityRank(priority: Priority): number {
  return PRIORITIES.indexOf(priority);
}

export function isSerious({ priority }: Pick<Claim, "priority">): boolean {
  return priority === "P0" || priority === "P1";
}

export function overlaps(a: Place, b: Place): boolean {
  if (!a.lines || !b.lines || a.path !== b.path) return false;
  return a.lines.side === b.lines.side && a.lines.start <= b.lines.end && b.lines.start <= a.lines.end;
}
