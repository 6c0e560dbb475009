import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { groupBy } from "@/lib/review/group-by";
import { INBOX_GROUPS, INBOX_VIEWS, inboxGroupOf, matchesFilter, type InboxGroup } from "@/lib/review/inbox";
import { hasVerdict, type PassStatus } from "@/lib/review/pass";
import { verdictSchema, type Verdict } from "@/lib/review/verdict";
import { defineQuery } from "@/lib/services/use-case";

const ROWS_PER_GROUP = 100;

export interface InboxRow {
  id: string;
  owner: string;
  repo: string;
  number: number;
  title: string;
  author: string;
  draft: boolean;
  group: InboxGroup;
  status: PassStatus | null;
  verdict: Pick<Verdict, "outcome" | "incomplete" | "counts"> | null;
  /** Why the review failed, or why its publication was refused. */
  problem: string | null;
  /** When it began to wait in this group. */
  since: string;
}

export interface Inbox {
  /** Only groups with a match. `total` exceeds the rows when the group is capped. */
  groups: { group: InboxGroup; total: number; rows: InboxRow[] }[];
  /** Before filtering. */
  openCount: number;
}

const passFields = {
  select: {
    status: true,
    problem: true,
    headSha: true,
    baseRef: true,
    verdict: true,
    createdAt: true,
    finalizedAt: true,
    publications: { select: { createdAt: true }, orderBy: { createdAt: "desc" }, take: 1 },
  },
} satisfies Prisma.PassDefaultArgs;

const pullFields = {
  omit: { body: true },
  include: { repository: { select: { owner: true, name: true } }, space: { select: { activePass: passFields } } },
} satisfies Prisma.PullRequestDefaultArgs;
type OpenPull = Prisma.PullRequestGetPayload<typeof pullFields>;

export const getInbox = defineQuery({
  permission: "read",
  input: z.object({
    search: z.string().max(500, "Search for at most 500 characters.").default(""),
    repository: z.string().max(300).default(""),
    view: z.enum(INBOX_VIEWS).default("all"),
  }),
  async run({ workspaceId, userId }, filter): Promise<Inbox> {
    const [pulls, { githubLogin }] = await Promise.all([
      db().pullRequest.findMany({ where: { state: "open", repository: { workspaceId } }, ...pullFields }),
      db().user.findUniqueOrThrow({ where: { id: userId } }),
    ]);
    const matching = pulls.filter((pull) =>
      matchesFilter({ ...pull, owner: pull.repository.owner, repo: pull.repository.name }, filter, githubLogin),
    );
    const byGroup = groupBy(matching.map(toRow), ({ group }) => group);
    const groups = INBOX_GROUPS.flatMap((group) => {
      const rows = byGroup.get(group);
      return rows ? [{ group, total: rows.length, rows: rows.sort(byTurn).slice(0, ROWS_PER_GROUP) }] : [];
    });
    return { groups, openCount: pulls.length };
  },
});

function toRow(pull: OpenPull): InboxRow {
  const { id, number, title, author, draft, repository } = pull;
  const pass = pull.space?.activePass;
  const verdict = pass && hasVerdict(pass.status) ? verdictSchema.nullable().parse(pass.verdict) : null;
  const group = inboxGroupOf(pull, pass ? { ...pass, verdict } : null);
  const coverage = verdict?.reasons.find(({ axis }) => axis === "coverage");
  return {
    id,
    owner: repository.owner,
    repo: repository.name,
    number,
    title,
    author,
    draft,
    group,
    status: pass?.status ?? null,
    verdict: verdict && { outcome: verdict.outcome, incomplete: verdict.incomplete, counts: verdict.counts },
    problem: pass?.problem ?? (group === "failed" ? (coverage?.text ?? null) : null),
    since: waitingSince(pull, group).toISOString(),
  };
}

function waitingSince(pull: OpenPull, group: InboxGroup): Date {
  const pass = pull.space?.activePass;
  if (!pass || group === "not_reviewed") return pull.createdAt;
  if (group === "stale") return pull.updatedAt;
  return (group === "waiting" ? pass.publications[0]?.createdAt : null) ?? pass.finalizedAt ?? pass.createdAt;
}

/** What needs triage is a queue, with the longest wait first. Elsewhere the newest matters most. */
function byTurn(a: InboxRow, b: InboxRow): number {
  const oldestFirst = a.since.localeCompare(b.since) || a.number - b.number || a.id.localeCompare(b.id);
  return a.group === "triage" ? oldestFirst : -oldestFirst;
}
