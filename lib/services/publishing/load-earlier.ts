import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import type { ReviewEvent } from "@/lib/github/types";
import { isLive, type Finding } from "@/lib/review/finding";
import { historyOf, type History } from "@/lib/review/publish/history";
import { owing, saidSchema, type Said } from "@/lib/review/publish/said";
import { writeSchema } from "@/lib/review/publish/write";

/** Begins the key of each write that keeps a thread current without a publication. */
export const UPKEEP_KEY_PREFIX = "upkeep.";

export interface Earlier extends History {
  heldBackIds: Set<string>;
  said: Said;
  /** What GitHub took our last review as. */
  lastEvent: ReviewEvent | null;
}

/** From our own records, since GitHub's lists can lag and people can delete from them. `readEarlier` adds what others posted. */
export async function loadEarlier(tx: Transaction, pullRequestId: string): Promise<Earlier> {
  const publications = await tx.publication.findMany({
    where: passesOnGitHub(pullRequestId),
    orderBy: { createdAt: "asc" },
    select: {
      createdAt: true,
      heldBackIds: true,
      writes: { where: { state: "sent" }, orderBy: { position: "asc" }, select: { payload: true, url: true } },
    },
  });
  // One that is still on its way counts, or a publication would say the same beside it.
  const upkeep = await tx.note.findMany({
    where: {
      pullRequestId,
      id: { startsWith: UPKEEP_KEY_PREFIX },
      OR: [{ ended: false }, { write: { state: "sent" } }],
    },
    select: { createdAt: true, write: { select: { payload: true, url: true } } },
  });
  const sent = [...publications, ...upkeep.map(({ createdAt, write }) => ({ createdAt, writes: write ? [write] : [] }))]
    .sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime())
    .flatMap(({ writes }) => writes)
    .map(({ payload, url }) => ({ write: writeSchema.parse(payload), url }));
  return {
    ...historyOf(sent),
    heldBackIds: new Set(publications.flatMap(({ heldBackIds }) => heldBackIds)),
    said: await loadSaid(tx, pullRequestId),
    lastEvent: sent.flatMap(({ write }) => (write.kind === "review" ? [write.event] : [])).at(-1) ?? null,
  };
}

export function reachedGitHub(pullRequestId: string): Prisma.PublicationWhereInput {
  return { pullRequestId, writes: { some: { state: "sent" } } };
}

/** A review with only a person's own words says nothing of findings. */
function passesOnGitHub(pullRequestId: string): Prisma.PublicationWhereInput {
  return { ...reachedGitHub(pullRequestId), passId: { not: null } };
}

export async function loadSaid(tx: Transaction, pullRequestId: string): Promise<Said> {
  const last = await tx.publication.findFirst({
    where: passesOnGitHub(pullRequestId),
    orderBy: { createdAt: "desc" },
    select: { said: true, writes: { where: { state: { not: "sent" } }, select: { findingIds: true } } },
  });
  const said = saidSchema.parse(last?.said ?? {});
  if (!last) return said;
  const owedIds = last.said
    ? last.writes.flatMap(({ findingIds }) => findingIds)
    : await editedSincePosted(tx, pullRequestId);
  return owing(said, owedIds);
}

/** For publications that were stored without what they said. */
async function editedSincePosted(tx: Transaction, pullRequestId: string): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT e."subjectId" AS id
    FROM "Publication" p
    JOIN "Outbound" o ON o."publicationId" = p.id AND o.state = 'sent'
    JOIN "Event" e ON e."subjectId" = ANY(o."findingIds") AND e.type = 'finding.edited' AND e."createdAt" > p."createdAt"
    WHERE p."pullRequestId" = ${pullRequestId}`;
  return rows.map(({ id }) => id);
}

/** The name of whoever resolved or dismissed each finding by hand. One that a check closed after that is left out. */
export async function loadResolvers(findings: Finding[]): Promise<Map<string, string>> {
  const closedIds = findings.filter((finding) => !isLive(finding)).map(({ id }) => id);
  const byHand = ["finding.resolved", "finding.dismissed"];
  const latest = await db().event.findMany({
    where: { subjectId: { in: closedIds }, type: { in: [...byHand, "finding.fixed", "finding.reopened"] } },
    orderBy: { createdAt: "desc" },
    distinct: "subjectId",
    select: { subjectId: true, type: true, actor: { select: { name: true } } },
  });
  return new Map(
    latest.flatMap(({ subjectId, type, actor }) => (byHand.includes(type) && actor ? [[subjectId, actor.name]] : [])),
  );
}
