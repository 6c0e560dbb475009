import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Identity, ReviewEvent } from "@/lib/github/types";
import type { Finding } from "@/lib/review/finding";
import { draftSchema, type Rewording } from "@/lib/review/publish/draft";
import { VERDICT_EVENTS } from "@/lib/review/publish/event";
import type { Hold } from "@/lib/review/publish/holds";
import type { Layout } from "@/lib/review/publish/layout";
import { rewordingsOf, walkthroughOf } from "@/lib/review/publish/said";
import type { Write } from "@/lib/review/publish/write";
import type { Verdict } from "@/lib/review/verdict";
import { defineQuery } from "@/lib/services/use-case";
import { prepare } from "./prepare";
import { loadPassPublications, nothingToPublish } from "./pass-publications";

export type Candidate = Pick<
  Finding,
  "id" | "priority" | "title" | "body" | "path" | "lines" | "bucket" | "upFront"
> & {
  hold: Hold | null;
  /** From an earlier publication. It applies unless the draft has another. */
  rewording: Rewording | null;
};

export interface Preview {
  /** What `publishReview` takes as proof that this was seen. */
  fingerprint: string;
  /** Changes when the findings, verdict, head, base or open state do, and not with the draft. */
  basis: string;
  identity: Identity;
  verdict: Pick<Verdict, "outcome" | "incomplete">;
  /** What the verdict alone would be sent as. */
  verdictEvent: ReviewEvent;
  event: ReviewEvent;
  loweredBecause: string[];
  /** The draft's, or else the policy's. */
  layout: Layout;
  /** What can be ticked, by rank, as it stands before any rewording. */
  candidates: Candidate[];
  /** The lead's own, and what goes where the draft does not say. Null if there is none. */
  walkthrough: { own: string; text: string; send: boolean } | null;
  /** It would tell GitHub nothing, so it cannot be sent. */
  isEmpty: boolean;
  writes: Write[];
}

export const previewPublication = defineQuery({
  permission: "publish",
  input: z.object({ passId: z.string(), draft: draftSchema.prefault({}) }),
  async run(caller, { passId, draft }): Promise<Preview> {
    const loaded = await loadPassPublications(db(), caller, passId);
    if (!loaded.next) throw nothingToPublish(loaded.pass);
    const { fingerprint, basis, identity, facts, plan, before, isEmpty } = await prepare(
      caller,
      loaded,
      loaded.next,
      draft,
    );
    const { assessment } = loaded.next;
    const own = loaded.pass.walkthrough;
    const kept = rewordingsOf(assessment.findings, before);
    const holds = new Map(plan.candidates.map(({ id, hold }) => [id, hold]));
    const { outcome, incomplete } = assessment.verdict;
    return {
      fingerprint,
      basis,
      identity,
      verdict: { outcome, incomplete },
      verdictEvent: VERDICT_EVENTS[outcome],
      event: plan.event,
      loweredBecause: plan.loweredBecause,
      layout: facts.layout,
      writes: plan.writes,
      isEmpty,
      walkthrough: own?.trim() ? { own, ...walkthroughOf(own, before, facts.earlier.isUpdate) } : null,
      candidates: assessment.findings
        .filter(({ id }) => holds.has(id))
        .map((finding) => toCandidate(finding, holds.get(finding.id) ?? null, kept[finding.id])),
    };
  },
});

function toCandidate(
  { id, priority, title, body, path, lines, bucket, upFront }: Finding,
  hold: Hold | null,
  kept: Rewording | undefined,
): Candidate {
  return {
    id,
    priority,
    title,
    body,
    path,
    lines,
    bucket,
    upFront,
    hold,
    rewording: kept ? { title: kept.title, body: kept.body } : null,
  };
}
