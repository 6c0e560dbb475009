import { z } from "zod";
import { db } from "@/lib/db/client";
import { formatRepoRef } from "@/lib/github/references";
import {
  INBOX_GROUPS,
  INBOX_VIEWS,
  isInView,
  matchesFilter,
  stageOf,
  type InboxGroup,
  type Stage,
} from "@/lib/review/inbox";
import { reasonsFor, type Involvement } from "@/lib/review/turn";
import { readerOf } from "@/lib/services/pulls/review-requests";
import { knownRepository } from "@/lib/services/repositories";
import { defineQuery } from "@/lib/services/use-case";
import { groupBy } from "@/lib/util/collections";
import { loadRows, type InboxRow, type PlacedPull } from "./inbox-rows";
import { loadInvolvement } from "./involvement";
import { loadOpenPulls, type OpenPull } from "./open-pulls";
import { unreadTeams } from "./sync-teams";

const ROWS_PER_GROUP = 100;

export interface Inbox {
  /** Only groups with a match. `total` exceeds the rows when the group is capped. */
  groups: { group: InboxGroup; total: number; rows: InboxRow[] }[];
  /** Before filtering. */
  openCount: number;
  /** Unless it is `synced`, GitHub may have open pull requests that are not counted. */
  sync: "synced" | "pending" | "failed";
  knowsLogin: boolean;
  /** It knows what is the reader's, and there are other members to see to the rest. */
  isPersonal: boolean;
  /** Requests to these teams may be the reader's too. */
  unreadTeams: { name: string; problem: string }[];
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
  async run(caller, { limits, view, ...filter }): Promise<Inbox> {
    const { workspaceId } = caller;
    // Read this first, so that a sync which ends meanwhile cannot mark an older list as synced.
    const [sync, reader] = await Promise.all([syncStateOf(workspaceId), readerOf(caller)]);
    const chosen = filter.repository ? await knownRepository(workspaceId, filter.repository) : null;
    if (chosen) filter.repository = formatRepoRef(chosen);
    const [pulls, involvement, teams] = await Promise.all([
      loadOpenPulls(workspaceId, filter.search !== "" || filter.repository !== ""),
      loadInvolvement(caller, reader),
      unreadTeams(workspaceId),
    ]);
    const matching = pulls.filter(
      ({ id, listed }) => isInView(view, involvement.get(id)) && (!listed || matchesFilter(listed, filter)),
    );
    const placed = matching.map((pull) => place(pull, involvement.get(pull.id)));
    const byGroup = groupBy(placed, ({ group }) => group);
    const rows = await loadRows(
      [...byGroup].flatMap(([group, all]) => all.sort(byTurn).slice(0, limits[group] ?? ROWS_PER_GROUP)),
    );
    const groups = INBOX_GROUPS.flatMap((group) => {
      const total = byGroup.get(group)?.length;
      return total ? { group, total, rows: rows.filter((row) => row.group === group) } : [];
    });
    const knowsLogin = reader.login !== null;
    const isPersonal = knowsLogin && !reader.isAlone;
    return { groups, openCount: pulls.length, sync, knowsLogin, isPersonal, unreadTeams: teams };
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

function place(pull: OpenPull, reader: Involvement | undefined): PlacedPull {
  const { id, number, headSha, updatedAt } = pull;
  const stage = stageOf(pull, pull.pass);
  const since = waitingSince(pull, stage);
  const placed: PlacedPull = { id, number, stage, group: stage, since, reasons: [], doneKeys: [] };
  if (!reader) return placed;

  const as = stage === "triage" ? "ready" : stage === "failed" ? stage : null;
  const all = reasonsFor(reader, { headSha, updatedAt, ended: as && { as, at: since } });
  const reasons = all.filter(({ key }) => !reader.done.includes(key));
  if (reasons.length === 0) return reader.isAuthor ? { ...placed, group: "mine", since: updatedAt } : placed;
  const doneKeys = all.flatMap(({ key }) => (reader.done.includes(key) ? key : []));
  return { ...placed, group: "turn", reasons, doneKeys, since: Math.min(...reasons.map((reason) => reason.since)) };
}

function waitingSince({ pass, createdAt, updatedAt }: OpenPull, stage: Stage): number {
  if (!pass || stage === "not_reviewed") return createdAt;
  return stage === "stale" ? updatedAt : pass.reachedAt;
}

/** What waits for a person is a queue, with the longest wait first. Elsewhere the newest matters most. */
function byTurn(a: PlacedPull, b: PlacedPull): number {
  const oldestFirst = a.since - b.since || a.number - b.number || a.id.localeCompare(b.id);
  return a.group === "turn" || a.group === "triage" ? oldestFirst : -oldestFirst;
}
