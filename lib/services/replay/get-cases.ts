import { z } from "zod";
import { db } from "@/lib/db/client";
import { formatRepoRef } from "@/lib/github/references";
import { traceIdOf, type ReplayCase } from "@/lib/review/replay/case";
import type { PullAddress } from "@/lib/services/pulls/find-pull";
import { agentRunView, parseAgentRun, type AgentRunView } from "@/lib/services/runs/agent-run-view";
import { defineQuery } from "@/lib/services/use-case";
import { noSuchCase, toCase } from "./cases";
import { replayRow, WITH_RUN, type ReplayRow } from "./get-replays";

const NEWEST_FIRST = { orderBy: { createdAt: "desc" } } as const;

export interface CaseRow {
  id: string;
  title: string;
  repository: string | null;
  createdAt: string;
  latest: ReplayRow | null;
}

export const listCases = defineQuery({
  permission: "read",
  input: z.object({ limit: z.int().min(1).max(2_000).default(50) }),
  async run({ workspaceId }, { limit }): Promise<{ rows: CaseRow[]; hasMore: boolean }> {
    const cases = await db().replayCase.findMany({
      where: { workspaceId },
      include: { repository: true, replays: { ...NEWEST_FIRST, include: WITH_RUN, take: 1 } },
      ...NEWEST_FIRST,
      take: limit + 1,
    });
    const rows = cases.slice(0, limit).map(({ id, intent, repository, createdAt, replays: [latest] }) => ({
      id,
      title: intent.split("\n")[0]?.slice(0, 300) ?? "",
      repository: repository && formatRepoRef(repository),
      createdAt: createdAt.toISOString(),
      latest: latest ? replayRow(latest) : null,
    }));
    return { rows, hasMore: cases.length > limit };
  },
});

export interface CaseView {
  frozen: ReplayCase;
  /** Where its finding is, if it has one. */
  pull: PullAddress | null;
  /** Those of its traces that are an agent's. */
  sources: AgentRunView[];
  /** The latest 50, newest first. */
  replays: ReplayRow[];
}

export const getCase = defineQuery({
  permission: "read",
  input: z.object({ caseId: z.string() }),
  async run({ workspaceId }, { caseId }): Promise<CaseView> {
    const row = await db().replayCase.findFirst({
      where: { id: caseId, workspaceId },
      include: {
        repository: true,
        replays: { ...NEWEST_FIRST, include: WITH_RUN, take: 50 },
        finding: { select: { space: { select: { pullRequest: { select: { number: true } } } } } },
      },
    });
    if (!row) throw noSuchCase();
    const { repository, finding, replays, traceRefs } = row;
    const sources = await db().agentRun.findMany({
      where: { id: { in: traceRefs.map(traceIdOf) }, run: { workspaceId } },
    });
    return {
      frozen: toCase(row),
      sources: sources.map(parseAgentRun).map(agentRunView),
      replays: replays.map(replayRow),
      pull: repository &&
        finding && { owner: repository.owner, repo: repository.name, number: finding.space.pullRequest.number },
    };
  },
});
