import { z } from "zod";
import type { Assessment } from "@/lib/review/assess";
import { isLive, PRIORITIES, type Finding, type Priority } from "@/lib/review/finding";
import { rewordingSchema, type Draft, type Rewording } from "./draft";
import { isAmong, type Ids } from "./history";

/** What is null is not known, and counts as unchanged. */
const toldSchema = z.object({
  dismissed: z.boolean().default(false),
  priority: z.enum(PRIORITIES).nullable().default(null),
  bucket: z.string().nullable().default(null),
  /** Equal as long as the text on GitHub is right. */
  words: z.string().nullable().default(null),
});

/** What one publication leaves for the next, on any pass of the pull request. */
export const saidSchema = z.object({
  findings: z.record(z.string(), toldSchema).default({}),
  /** The verdict's reasons and its gates, for `haveSameGrounds`. */
  grounds: z.string().nullable().default(null),
  /** `of` is what the finding itself said then. */
  rewordings: z.record(z.string(), rewordingSchema.extend({ of: rewordingSchema })).default({}),
  walkthrough: z.object({ of: z.string(), text: z.string(), leftOut: z.boolean() }).nullable().default(null),
});
export type Said = z.infer<typeof saidSchema>;

/** How a posted finding differs from what GitHub was last told of it. */
export interface Change {
  /** Its text has to be sent again. */
  text: boolean;
  /** A proof has ended since. */
  proof: boolean;
  was: Priority | null;
  bucket: boolean;
  state: "dismissed" | "reopened" | null;
}

function entryOf<Entry>({ id, filings }: Finding, entries: Record<string, Entry>): Entry | undefined {
  return entries[id] ?? filings.map((filing) => entries[filing.id]).find(Boolean);
}

/** A rewording lasts until another replaces it, or a person edits that part of the finding itself. */
export function rewordingsOf(findings: Finding[], before: Said, typed: Draft["rewordings"] = {}): Said["rewordings"] {
  const entries = findings.flatMap((finding) => {
    const kept = entryOf(finding, before.rewordings);
    const lasting = (part: keyof Rewording): string => {
      const reworded = kept !== undefined && kept[part] !== kept.of[part];
      const editedSince = finding.edit?.[part] !== undefined && finding[part] !== kept?.of[part];
      return reworded && !editedSince ? kept[part] : finding[part];
    };
    const { title, body } = entryOf(finding, typed) ?? { title: lasting("title"), body: lasting("body") };
    const of = { title: finding.title, body: finding.body };
    return title === of.title && body === of.body ? [] : [[finding.id, { title, body, of }] as const];
  });
  return Object.fromEntries(entries);
}

/** The lead's walkthrough as it was last edited, and whether it goes unless a person says otherwise. */
export function walkthroughOf(own: string, { walkthrough }: Said, isUpdate: boolean): { text: string; send: boolean } {
  const kept = walkthrough?.of === own ? walkthrough : null;
  return { text: kept?.text ?? own, send: !isUpdate && !kept?.leftOut };
}

/** What GitHub knows once the review is published as it stands. */
export function whatIsSaid(
  { findings, verdict, axes }: Assessment,
  before: Said,
  typed?: Draft["rewordings"],
): Omit<Said, "walkthrough"> {
  const rewordings = rewordingsOf(findings, before, typed);
  const told = findings.map((finding) => {
    const { id, status, priority, bucket } = finding;
    // Nothing is restated while it is closed, so an edit is still owed if it reopens.
    const words = isLive(finding)
      ? wordsOf(finding, rewordings[id])
      : (entryOf(finding, before.findings)?.words ?? null);
    return [id, { dismissed: status === "dismissed", priority, bucket, words }] as const;
  });
  const grounds = JSON.stringify([
    verdict.reasons.map(({ findingId, axis }) => findingId ?? axis),
    axes
      .filter(({ gated }) => gated)
      .map(({ axis, result, entries }) => [axis, result, entries?.map((it) => it.decision)]),
  ]);
  return { findings: Object.fromEntries(told), grounds, rewordings };
}

const groundsSchema = z.tuple([z.array(z.string().nullable()), z.unknown()]);

/** The reasons stand in rank order, and another order is no news. */
export function haveSameGrounds(before: Pick<Said, "grounds">, now: Pick<Said, "grounds">): boolean {
  const unordered = (grounds: string): string => {
    const [reasons, gates] = groundsSchema.parse(JSON.parse(grounds));
    return JSON.stringify([reasons.sort(), gates]);
  };
  return before.grounds === null || now.grounds === null || unordered(before.grounds) === unordered(now.grounds);
}

/** An agent's own words are left out: a merge can put another's in their place, which is no news to the author. */
function wordsOf(
  { author, title, body, edit, proof, confirmations }: Finding,
  rewording: Rewording | undefined,
): string {
  const { priority, confidence, suggestedFor, ...edited } = edit ?? {};
  const shownProof = proof?.label === "reproduced" || proof?.label === "not_reproduced" ? proof.label : null;
  return JSON.stringify([
    author.kind === "person" && [title, body],
    edited,
    rewording?.title,
    rewording?.body,
    shownProof,
    ...confirmations.flatMap(({ correction }) => correction || []),
  ]);
}

const PLACE_OF_PROOF = 4;

/** Takes apart what `wordsOf` made. Words that are still owed are empty. */
function partsOf(words: string): { text: string; proof: unknown } {
  const parts = z.array(z.unknown()).parse(JSON.parse(words || "[]"));
  return { text: JSON.stringify(parts.toSpliced(PLACE_OF_PROOF, 1)), proof: parts[PLACE_OF_PROOF] };
}

/** With the text of these findings still owed, since it never reached GitHub. */
export function owing(said: Said, findingIds: string[]): Said {
  const owed = findingIds.map((id) => [id, { ...said.findings[id], words: "" }]);
  return saidSchema.parse({ ...said, findings: { ...said.findings, ...Object.fromEntries(owed) } });
}

/** By id, of the posted findings. That one was resolved, or is open again after that, shows in the `History`. */
export function changesOf(
  findings: Finding[],
  posted: Ids,
  before: Said,
  now: Pick<Said, "findings">,
): Map<string, Change> {
  const changes = new Map<string, Change>();
  for (const finding of findings.filter((each) => isAmong(each, posted))) {
    const told = entryOf(finding, before.findings) ?? toldSchema.parse({});
    const live = isLive(finding);
    const words = now.findings[finding.id]?.words ?? "";
    const [was, is] = [partsOf(told.words ?? words), partsOf(words)];
    const change: Change = {
      text: live && was.text !== is.text,
      proof: live && was.proof !== undefined && is.proof !== null && was.proof !== is.proof,
      was: live && told.priority !== finding.priority ? told.priority : null,
      bucket: live && told.bucket !== null && told.bucket !== finding.bucket,
      state: null,
    };
    if (told.dismissed && live) change.state = "reopened";
    if (!told.dismissed && finding.status === "dismissed") change.state = "dismissed";
    if (Object.values(change).some(Boolean)) changes.set(finding.id, change);
  }
  return changes;
}
