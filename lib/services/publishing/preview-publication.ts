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
import { nothingToPublish } from "./pass-publications";
import { prepare, type Prepared } from "./prepare";
import { carriedBy, loadPublishing, withTarget } from "./publishing-state";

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
  /** It goes under the person's own name. */
  signed: boolean;
  /** Null when the review carries no pass. */
  verdict: Pick<Verdict, "outcome" | "incomplete"> | null;
  /** What the verdict alone would be sent as. */
  verdictEvent: ReviewEvent;
  event: ReviewEvent;
  loweredBecause: string[];
  /** What speaks against a person's approval. `publishReview` wants each acknowledged. */
  objections: string[];
  /** The sender's unfinished review on GitHub. Nothing can be sent until it is submitted or discarded. */
  pendingUrl: string | null;
  /** The draft's, or else the policy's. */
  layout: Layout | null;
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
  input: withTarget({ draft: draftSchema.prefault({}) }),
  async run(caller, { draft, ...target }): Promise<Preview> {
    const publishing = await loadPublishing(db(), caller, target);
    const { ofPass } = publishing;
    if ("passId" in target && ofPass && !carriedBy(publishing, draft)) throw nothingToPublish(ofPass.pass);
    const prepared = await prepare(caller, publishing, draft);
    const { fingerprint, basis, identity, facts, plan, objections, pendingUrl, isEmpty } = prepared;
    const { event, loweredBecause, writes } = plan;
    const sending = {
      fingerprint,
      basis,
      identity,
      signed: facts.signed,
      event,
      loweredBecause,
      objections,
      pendingUrl,
    };
    return { ...sending, writes, isEmpty, ...passPreview(prepared) };
  },
});

function passPreview({
  pass,
  plan,
}: Prepared): Pick<Preview, "verdict" | "verdictEvent" | "layout" | "walkthrough" | "candidates"> {
  if (!pass) return { verdict: null, verdictEvent: "COMMENT", layout: null, walkthrough: null, candidates: [] };
  const { facts, before } = pass;
  const { findings, verdict } = pass.next.assessment;
  const own = pass.pass.walkthrough;
  const kept = rewordingsOf(findings, before);
  const holds = new Map(plan.candidates.map(({ id, hold }) => [id, hold]));
  return {
    verdict: { outcome: verdict.outcome, incomplete: verdict.incomplete },
    verdictEvent: VERDICT_EVENTS[verdict.outcome],
    layout: facts.layout,
    walkthrough: own?.trim() ? { own, ...walkthroughOf(own, before, facts.earlier.isUpdate) } : null,
    candidates: findings
      .filter(({ id }) => holds.has(id))
      .map((finding) => toCandidate(finding, holds.get(finding.id) ?? null, kept[finding.id])),
  };
}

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
