import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import type { Assessment } from "@/lib/review/assess";
import { unpublished } from "@/lib/review/publish/draft";
import { isAmong } from "@/lib/review/publish/history";
import { changesOf, haveSameGrounds, whatIsSaid } from "@/lib/review/publish/said";
import type { Caller } from "@/lib/services/use-case";
import { loadEarlier, type Earlier } from "./load-earlier";

export const PUBLICATION_ROWS = {
  omit: { fallback: true, said: true },
  include: { writes: { omit: { payload: true }, orderBy: { position: "asc" } } },
} satisfies Prisma.PublicationFindManyArgs;

const select = {
  id: true,
  publishState: true,
  publishProblem: true,
  headSha: true,
  baseRef: true,
  walkthrough: true,
  space: { include: { pullRequest: { include: { repository: true } } } },
  verdict: true,
  publications: { ...PUBLICATION_ROWS, orderBy: { number: "desc" } },
} satisfies Prisma.PassSelect;

type PassRow = Prisma.PassGetPayload<{ select: typeof select }>;
export type PublicationRow = PassRow["publications"][number];

/** What a pass could publish now. */
export interface NextPublication {
  action: "publish" | "update";
  /**
   * How GitHub differs from the page. `news` is a verdict or a finding that it has not had, and is all that a program
   * publishes for. `changes` are to what it has. With `held_back`, it lacks only what was left out on purpose.
   */
  because: "news" | "changes" | "held_back";
  assessment: Assessment;
}

/** A pass with the publications that it has had, and the one that it could have now. */
export interface PassPublications {
  /** Its publications come newest first. */
  pass: PassRow;
  /** The newest one whose review reached GitHub. */
  delivered: PublicationRow | null;
  next: NextPublication | null;
}

export async function loadPassPublications(
  tx: Transaction,
  { workspaceId }: Caller,
  passId: string,
): Promise<PassPublications> {
  const pass = await tx.pass.findFirst({ where: { id: passId, run: { workspaceId } }, select });
  if (!pass) throw new AppError("not_found", "There is no such review in this workspace.");
  const delivered = pass.publications.find(({ writes }) => writes[0]?.state === "sent") ?? null;
  return { pass, delivered, next: await nextPublicationOf(tx, pass, delivered) };
}

async function nextPublicationOf(
  tx: Transaction,
  pass: PassRow,
  delivered: PublicationRow | null,
): Promise<NextPublication | null> {
  const { id, publishState, space } = pass;
  if (space.activePassId !== id || (publishState !== "awaiting_approval" && publishState !== "completed")) return null;
  const assessment = await loadAssessment(tx, id);
  if (!assessment) return null;
  if (!delivered) return { action: "publish", because: "news", assessment };

  const earlier = await loadEarlier(tx, space.pullRequestId);
  const { outcome, incomplete } = assessment.verdict;
  const verdictChanged = outcome !== delivered.outcome || incomplete !== delivered.incomplete;
  const missing = unpublished(assessment.findings, earlier.posted);
  const added = unpublished(missing, new Set(delivered.heldBackIds));
  const update = (because: NextPublication["because"]): NextPublication => ({ action: "update", because, assessment });
  if (publishState === "awaiting_approval" || verdictChanged || added.length > 0) return update("news");
  if (hasChanged(assessment, earlier)) return update("changes");
  return missing.length > 0 || earlier.said.walkthrough?.leftOut ? update("held_back") : null;
}

function hasChanged(assessment: Assessment, { said, posted, fixedIds }: Earlier): boolean {
  const { findings } = assessment;
  const now = whatIsSaid(assessment, said);
  return (
    !haveSameGrounds(said, now) ||
    changesOf(findings, posted, said, now).size > 0 ||
    findings.some((it) => isAmong(it, posted) && (it.status === "resolved") !== isAmong(it, fixedIds))
  );
}

/** Why a pass has nothing to publish. */
export function nothingToPublish({ id, publishState, space }: PassRow): AppError {
  if (space.activePassId !== id) return new AppError("conflict", "A newer review has replaced this one.");
  if (publishState === "publishing") return new AppError("conflict", "This review is being published already.");
  if (publishState === "completed")
    return new AppError("conflict", "This review is published, and nothing changed since.");
  return new AppError("conflict", "This review has no verdict, so there is nothing to publish.");
}
