import { z } from "zod";
import { db } from "@/lib/db/client";
import { groupBy } from "@/lib/review/group-by";
import { INBOX_GROUPS, INBOX_VIEWS, inboxGroupOf, matchesFilter, type InboxGroup } from "@/lib/review/inbox";
import { hasVerdict, type PassStatus } from "@/lib/review/pass";
import { verdictSchema } from "@/lib/review/verdict";
import { defineQuery } from "@/lib/services/use-case";
import { loadOpenPulls, type OpenPull } from "./open-pulls";

const ROWS_PER_GROUP = 100;

const rowVerdictSchema = verdictSchema.pick({ outcome: true, incomplete: true, counts: true }).nullable();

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
  verdict: z.infer<typeof rowVerdictSchema>;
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

export const getInbox = defineQuery({
  permission: "read",
  input: z.object({
    search: z.string().max(500, "Search for at most 500 characters.").default(""),
    repository: z.string().max(300).default(""),
    view: z.enum(INBOX_VIEWS).default("all"),
    /** The most rows to give of each group. */
    limits: z.partialRecord(z.enum(INBOX_GROUPS), z.int().positive()).default({}),
  }),
  async run({ workspaceId, userId }, { limits, ...filter }): Promise<Inbox> {
    const [pulls, { githubLogin }] = await Promise.all([
      loadOpenPulls(workspaceId),
      db().user.findUniqueOrThrow({ where: { id: userId } }),
    ]);
    const byGroup = groupBy(
      pulls.filter((pull) => matchesFilter(pull, filter, githubLogin)),
      (pull) => inboxGroupOf(pull, pull.pass),
    );
    const groups = INBOX_GROUPS.flatMap((group) => {
      const members = byGroup.get(group);
      if (!members) return [];
      const first = inTurn(members, group).slice(0, limits[group] ?? ROWS_PER_GROUP);
      return { group, total: members.length, rows: first.map((pull) => toRow(pull, group)) };
    });
    return { groups, openCount: pulls.length };
  },
});

function toRow(pull: OpenPull, group: InboxGroup): InboxRow {
  const { id, owner, repo, number, title, author, draft, pass } = pull;
  const verdict = pass && hasVerdict(pass.status) ? rowVerdictSchema.parse(pass.verdict) : null;
  return {
    id,
    owner,
    repo,
    number,
    title,
    author,
    draft,
    group,
    status: pass?.status ?? null,
    verdict,
    problem: pass?.problem ?? (group === "failed" && verdict ? (pass?.whyUnread ?? null) : null),
    since: new Date(waitingSince(pull, group)).toISOString(),
  };
}

function waitingSince({ pass, createdAt, updatedAt }: OpenPull, group: InboxGroup): number {
  if (!pass || group === "not_reviewed") return createdAt;
  return group === "stale" ? updatedAt : pass.reachedAt;
}

/** What needs triage is a queue, with the longest wait first. Elsewhere the newest matters most. */
function inTurn(pulls: OpenPull[], group: InboxGroup): OpenPull[] {
  const oldestFirst = pulls.toSorted(
    (a, b) => waitingSince(a, group) - waitingSince(b, group) || a.number - b.number || a.id.localeCompare(b.id),
  );
  return group === "triage" ? oldestFirst : oldestFirst.reverse();
}
