import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Event, Prisma } from "@/lib/db/generated/client";
import { defineQuery } from "@/lib/services/use-case";
import { describeEvent, readEventData } from "./describe-event";
import { AUDIT_TOPICS, SUBJECTS_OF, type AuditTopic } from "./topics";

const PAGE_SIZE = 50;
const SYSTEM = { id: "system", name: "Control Center" };

export interface AuditEntry {
  id: string;
  at: string;
  actor: string;
  phrase: string;
  /** The first part of the event's type. */
  subject: string;
  /** Null when it is about none, or about one that was removed. */
  pull: { owner: string; repo: string; number: number } | null;
  findingId: string | null;
}

export interface AuditLog {
  entries: AuditEntry[];
  /** The `after` of the next older page; null on the last. */
  next: string | null;
  actors: { id: string; name: string }[];
}

export const getAuditLog = defineQuery({
  permission: "read",
  input: z.object({
    topic: z.enum(AUDIT_TOPICS).default("all"),
    /** Empty for everyone. */
    actor: z.string().max(100).default(""),
    /** The id of the last entry of the page before; empty for the newest. */
    after: z.string().max(100).default(""),
  }),
  async run({ workspaceId }, { topic, actor, after }): Promise<AuditLog> {
    const last = after ? await db().event.findFirst({ where: { id: after, workspaceId } }) : null;
    const [events, actors] = await Promise.all([
      db().event.findMany({
        where: {
          workspaceId,
          ...inTopic(topic),
          ...(actor && { actorId: actor === SYSTEM.id ? null : actor }),
          AND: last ? olderThan(last) : {},
        },
        orderBy: [{ createdAt: "desc" }, { id: "desc" }],
        take: PAGE_SIZE + 1,
      }),
      db().actor.findMany({
        where: { workspaceId, events: { some: {} } },
        select: { id: true, name: true },
        orderBy: { name: "asc" },
      }),
    ]);
    const entries = await toEntries(workspaceId, events.slice(0, PAGE_SIZE), actors);
    return {
      entries,
      next: events.length > PAGE_SIZE ? (entries.at(-1)?.id ?? null) : null,
      actors: [...actors, SYSTEM],
    };
  },
});

function olderThan({ id, createdAt }: Event): Prisma.EventWhereInput {
  return { OR: [{ createdAt: { lt: createdAt } }, { createdAt, id: { lt: id } }] };
}

function inTopic(topic: AuditTopic): Prisma.EventWhereInput {
  const about = (subject: string): Prisma.EventWhereInput => ({
    OR: [{ type: subject }, { type: { startsWith: `${subject}.` } }],
  });
  if (topic === "all") return {};
  return topic === "settings"
    ? { NOT: Object.values(SUBJECTS_OF).flat().map(about) }
    : { OR: SUBJECTS_OF[topic].map(about) };
}

async function toEntries(workspaceId: string, events: Event[], actors: AuditLog["actors"]): Promise<AuditEntry[]> {
  const read = events.map((event) => ({ ...event, data: readEventData(event.data) }));
  const id = { in: read.flatMap(({ subjectId, data }) => [subjectId, data.passId]) };
  const where = { id, space: { pullRequest: { repository: { workspaceId } } } };
  const space = {
    select: { pullRequest: { select: { number: true, repository: { select: { owner: true, name: true } } } } },
  };
  const [passes, findings, pulls] = await Promise.all([
    db().pass.findMany({ where, select: { id: true, space } }),
    db().filing.findMany({ where, select: { id: true, space, title: true, edit: true } }),
    db().pullRequest.findMany({
      where: { id: { in: read.map(({ data }) => data.pullRequestId) }, repository: { workspaceId } },
      select: { id: true, ...space.select.pullRequest.select },
    }),
  ]);
  return read.map(({ id, type, subjectId, actorId, createdAt, data }) => {
    const finding = findings.find((it) => it.id === subjectId);
    const pull =
      (finding ?? passes.find((it) => it.id === subjectId || it.id === data.passId))?.space.pullRequest ??
      pulls.find((it) => it.id === data.pullRequestId);
    const title = data.title || readEventData(finding?.edit).title || finding?.title || "";
    return {
      id,
      at: createdAt.toISOString(),
      actor: (actors.find((it) => it.id === actorId) ?? SYSTEM).name,
      phrase: describeEvent(type, { ...data, title, subjectId }),
      subject: type.split(".")[0] ?? type,
      pull: pull ? { owner: pull.repository.owner, repo: pull.repository.name, number: pull.number } : null,
      findingId: finding?.id ?? null,
    };
  });
}
