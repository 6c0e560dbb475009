import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { PublicationStatus } from "@/lib/db/generated/client";
import type { ReviewEvent } from "@/lib/github/types";
import { writeSchema } from "@/lib/review/publish/write";
import { defineQuery } from "@/lib/services/use-case";

export interface PublicationView {
  status: PublicationStatus;
  /** Of the review as GitHub took it; null until it has. */
  url: string | null;
  event: ReviewEvent | null;
  findingIds: string[];
  heldBackIds: string[];
  notices: string[];
}

export const getPublication = defineQuery({
  permission: "read",
  input: z.object({ publicationId: z.string() }),
  async run({ workspaceId }, { publicationId }): Promise<PublicationView> {
    const publication = await db().publication.findFirst({
      where: { id: publicationId, pullRequest: { repository: { workspaceId } } },
      omit: { fallback: true, said: true },
      include: { writes: { where: { state: "sent" }, orderBy: { position: "asc" } } },
    });
    if (!publication) throw new AppError("not_found", "There is no such publication in this workspace.");
    const { status, heldBackIds, notices, writes } = publication;
    const first = writes[0] && writeSchema.parse(writes[0].payload);
    return {
      status,
      heldBackIds,
      notices,
      url: writes[0]?.url ?? null,
      event: first?.kind === "review" ? first.event : null,
      findingIds: writes.flatMap(({ findingIds }) => findingIds),
    };
  },
});
