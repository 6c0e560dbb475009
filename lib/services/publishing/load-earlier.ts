import { db } from "@/lib/db/client";
import type { Finding } from "@/lib/review/finding";
import { historyOf, type History } from "@/lib/review/publish/history";
import { writeSchema } from "@/lib/review/publish/write";

/** From our own records, since GitHub's lists can lag and people can delete from them. */
export async function loadHistory(spaceId: string): Promise<History & { heldBackIds: Set<string> }> {
  const publications = await db().publication.findMany({
    where: { pass: { spaceId }, writes: { some: { state: "sent" } } },
    orderBy: { createdAt: "asc" },
    select: {
      heldBackIds: true,
      writes: { where: { state: "sent" }, orderBy: { position: "asc" }, select: { payload: true, url: true } },
    },
  });
  const sent = publications.flatMap(({ writes }) => writes);
  return {
    ...historyOf(sent.map(({ payload, url }) => ({ write: writeSchema.parse(payload), url }))),
    heldBackIds: new Set(publications.flatMap(({ heldBackIds }) => heldBackIds)),
  };
}

/** The name of whoever resolved each finding by hand. One that a check closed after that is left out. */
export async function loadResolvers(findings: Finding[]): Promise<Map<string, string>> {
  const resolvedIds = findings.filter(({ status }) => status === "resolved").map(({ id }) => id);
  const latest = await db().event.findMany({
    where: { subjectId: { in: resolvedIds }, type: { in: ["finding.resolved", "finding.fixed"] } },
    orderBy: { createdAt: "desc" },
    distinct: "subjectId",
    select: { subjectId: true, type: true, actor: { select: { name: true } } },
  });
  return new Map(
    latest.flatMap(({ subjectId, type, actor }) =>
      type === "finding.resolved" && actor ? [[subjectId, actor.name]] : [],
    ),
  );
}
