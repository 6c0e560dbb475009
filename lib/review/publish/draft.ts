import { z } from "zod";
import { claimSchema, isLive, type Finding } from "@/lib/review/finding";
import { isAmong, type Ids } from "./history";
import type { Hold } from "./holds";
import { layoutSchema } from "./layout";
import { eventSchema } from "./write";

export const rewordingSchema = claimSchema.pick({ title: true, body: true });
export type Rewording = z.infer<typeof rewordingSchema>;

export const MAX_NOTE = 20_000;
export const MAX_WALKTHROUGH = 100_000;

/** What a person changes in the preview. It shapes the text that is sent, never the findings or the verdict. */
export const draftSchema = z.object({
  unticked: z.array(z.string()).default([]),
  /** Those that start unticked and are to go all the same. */
  ticked: z.array(z.string()).default([]),
  /** Those that another publisher seems to have posted, and that a person says are different defects. */
  postAnyway: z.array(z.string()).default([]),
  rewordings: z.record(z.string(), rewordingSchema).default({}),
  note: z.string().max(MAX_NOTE).default(""),
  /** Null leaves each of these two as `walkthroughOf` has it. */
  walkthrough: z.string().max(MAX_WALKTHROUGH).nullable().default(null),
  sendWalkthrough: z.boolean().nullable().default(null),
  /** For a review that the workspace's connection posts. */
  commentOnly: z.boolean().default(false),
  /** Posts it under the person's own name. Null is false, and lets the dialog offer what they chose last time. */
  asSelf: z.boolean().nullable().default(null),
  /** For a review under their own name. Null follows the verdict, or is a comment where there is none. */
  event: eventSchema.nullable().default(null),
  /** False sends only their own words, and leaves the pass to be published later. */
  withPass: z.boolean().default(true),
  /** False leaves their draft comments for later. */
  withComments: z.boolean().default(true),
  /** Null follows the workspace's policy. */
  layout: layoutSchema.nullable().default(null),
});
export type Draft = z.infer<typeof draftSchema>;

/** Tells whether the draft sends a finding. */
export function tickedBy(
  draft: Pick<Draft, "ticked" | "unticked" | "postAnyway">,
): (finding: { id: string; hold: Hold | null }) => boolean {
  const ticked = new Set(draft.ticked);
  const unticked = new Set(draft.unticked);
  const postAnyway = new Set(draft.postAnyway);
  return ({ id, hold }) =>
    hold?.why === "already_posted" ? postAnyway.has(id) : !unticked.has(id) && (hold === null || ticked.has(id));
}

/** The live findings that GitHub does not have yet, under any of their filings. */
export function unpublished(findings: Finding[], publishedIds: Ids): Finding[] {
  return findings.filter((finding) => isLive(finding) && !isAmong(finding, publishedIds));
}

export function reword(findings: Finding[], rewordings: Draft["rewordings"]): Finding[] {
  return findings.map((finding) => {
    const { title, body } = rewordings[finding.id] ?? finding;
    return { ...finding, title, body };
  });
}
