import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { draftSchema } from "@/lib/review/publish/draft";
import { SELECTIONS, unattendedDraft } from "@/lib/review/publish/selection";
import { defineCommand } from "@/lib/services/use-case";
import { prepare, type Prepared } from "./prepare";
import { publishReview, secondPress } from "./publish-review";
import { loadPassPublications, type PassPublications } from "./pass-publications";

export interface SelectionSent {
  /** False when this is an earlier call's publication. */
  started: boolean;
  publicationId: string;
  loweredBecause: string[];
}

/** Previews and publishes in one go, for a program. Repeating it sends nothing, unless there is news within its selection. */
export const publishSelection = defineCommand({
  permission: "publish",
  input: z.object({ passId: z.string(), selection: z.enum(SELECTIONS), approveOnShip: z.boolean() }),
  subject: ({ passId }) => ({ passId }),
  async run(caller, { passId, ...choices }): Promise<SelectionSent> {
    const loaded = await loadPassPublications(db(), caller, passId);
    const { next, delivered } = loaded;
    const earlier = (publicationId: string): SelectionSent => ({ started: false, publicationId, loweredBecause: [] });
    if (next?.because !== "news") return earlier(secondPress(loaded).publicationId);

    const draft = draftSchema.parse({
      ...unattendedDraft(next.assessment, choices),
      withComments: false,
      ticked: await heldBackOnlyByTokens(loaded),
    });
    const prepared = await prepare(
      caller,
      { pullRequestId: loaded.pass.space.pullRequestId, ofPass: loaded, own: [] },
      draft,
    );
    if (delivered && addsNothing(prepared, loaded)) return earlier(delivered.id);

    const result = await publishReview.run(caller, {
      passId,
      draft,
      fingerprint: prepared.fingerprint,
      acknowledged: [],
    });
    if (result.status === "outdated") {
      throw new AppError(
        "conflict",
        "The review or the pull request changed just now, so nothing was sent. Read it again.",
      );
    }
    return {
      started: result.status === "started",
      publicationId: result.publicationId,
      loweredBecause: prepared.plan.loweredBecause,
    };
  },
});

/** What an earlier selection left out may go now. What a person unticked stays back. */
async function heldBackOnlyByTokens({ pass }: PassPublications): Promise<string[]> {
  const publications = await db().publication.findMany({
    where: { pass: { spaceId: pass.space.id } },
    select: { viaToken: true, heldBackIds: true },
  });
  const byPeople = new Set(publications.flatMap(({ viaToken, heldBackIds }) => (viaToken ? [] : heldBackIds)));
  return publications.flatMap(({ heldBackIds }) => heldBackIds).filter((id) => !byPeople.has(id));
}

function addsNothing({ pass: prepared, plan }: Prepared, { pass, delivered }: PassPublications): boolean {
  if (!prepared) return true;
  const { verdict, changes } = prepared.facts;
  const sameVerdict = verdict.outcome === delivered?.outcome && verdict.incomplete === delivered.incomplete;
  const bare = plan.writes.every(
    ({ kind, findingIds }) => kind === "review" && findingIds.every((id) => changes.has(id)),
  );
  return sameVerdict && bare && pass.publications[0]?.status === "published";
}
