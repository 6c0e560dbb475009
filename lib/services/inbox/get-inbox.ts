import { z } from "zod";
import { db } from "@/lib/db/client";
import { formatRepoRef } from "@/lib/github/references";
import { INBOX_GROUPS, INBOX_VIEWS, inboxGroupOf, matchesFilter, type InboxGroup } from "@/lib/review/inbox";
import { knownRepository } from "@/lib/services/repositories";
import { defineQuery } from "@/lib/services/use-case";
import { groupBy } from "@/lib/util/collections";
import { loadRows, type InboxRow, type PlacedPull } from "./inbox-rows";
import { loadOpenPulls, type OpenPull } from "./open-pulls";

const ROWS_PER_GROUP = 100;

export interface Inbox {
  /** Only groups with a match. `total` exceeds the rows when the group is capped. */
  groups: { group: InboxGroup; total: number; rows: InboxRow[] }[];
  /** Before filtering. */
  openCount: number;
  /** Unless it is `synced`, GitHub may have open pull requests that are not counted. */
  sync: "synced" | "pending" | "failed";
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
    // Read this first, so that a sync which ends meanwhile cannot mark an older list as synced.
    const sync = await syncStateOf(workspaceId);
    const chosen = filter.repository ? await knownRepository(workspaceId, filter.repository) : null;
    if (chosen) filter.repository = formatRepoRef(chosen);
    const [pulls, { githubLogin }] = await Promise.all([
      loadOpenPulls(workspaceId, filter.search !== "" || filter.repository !== "" || filter.view !== "all"),
      db().user.findUniqueOrThrow({ where: { id: userId } }),
    ]);
    const matching = pulls.filter(({ listed }) => !listed || matchesFilter(listed, filter, githubLogin));
    const byGroup = groupBy(matching.map(place), ({ group }) => group);
    const rows = await loadRows(
      [...byGroup].flatMap(([group, all]) => all.sort(byTurn).slice(0, limits[group] ?? ROWS_PER_GROUP)),
    );
    const groups = INBOX_GROUPS.flatMap((group) => {
      const total = byGroup.get(group)?.length;
      return total ? { group, total, rows: rows.filter((row) => row.group === group) } : [];
    });
    return { groups, openCount: pulls.length, sync };
  },
});

async function syncStateOf(workspaceId: string): Promise<Inbox["sync"]> {
  const behind = await db().repository.findMany({
    where: { workspaceId, OR: [{ syncedAt: null }, { syncError: { not: null } }] },
    select: { syncError: true },
  });
  if (behind.length === 0) return "synced";
  return behind.some(({ syncError }) => syncError === null) ? "pending" : "failed";
}

function place(pull: OpenPull): PlacedPull {
  const group = inboxGroupOf(pull, pull.pass);
  return { id: pull.id, number: pull.number, group, since: waitingSince(pull, group) };
}

function waitingSince({ pass, createdAt, updatedAt }: OpenPull, group: InboxGroup): number {
  if (!pass || group === "not_reviewed") return createdAt;
  return group === "stale" ? updatedAt : pass.reachedAt;
}

/** What needs triage is a queue, with the longest wait first. Elsewhere the newest matters most. */
function byTurn(a: PlacedPull, b: PlacedPull): number {
  const oldestFirst = a.since - b.since || a.number - b.number || a.id.localeCompare(b.id);
  return a.group === "triage" ? oldestFirst : -oldestFirst;
}
