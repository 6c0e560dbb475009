import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Bot, Prisma } from "@/lib/db/generated/client";
import { checkStateSchema, type CheckState } from "@/lib/github/check-runs";
import { planNote } from "@/lib/outbound/note";
import { graphSchema } from "@/lib/review/graph";
import { OUTCOMES } from "@/lib/review/verdict";
import { reviewUrlOf } from "@/lib/services/pulls/review-url";
import { checkStateOf, SWITCHED_OFF } from "./check-state";

const KEY_PREFIX = "check.";

/** A dry run sends nothing, so its pass gets no check run and ends none, until a person publishes it. */
const SHOWN_ON_GITHUB = {
  OR: [
    { NOT: { run: { pipelineRun: { dryRun: true } } } },
    { publications: { some: { writes: { some: { position: 0, state: "sent" } } } } },
  ],
} satisfies Prisma.PassWhereInput;

const select = {
  ...{ id: true, status: true, headSha: true, baseRef: true, checkRun: true },
  run: { select: { graph: true, steps: { where: { status: "running" }, select: { node: true } } } },
  space: {
    select: {
      passes: { where: SHOWN_ON_GITHUB, orderBy: { number: "desc" }, take: 1, select: { id: true } },
      pullRequest: {
        select: {
          ...{ id: true, number: true, state: true, headSha: true, baseRef: true },
          repository: { select: { owner: true, name: true } },
          notes: { where: { ended: false, id: { startsWith: KEY_PREFIX } }, select: { id: true } },
        },
      },
    },
  },
  publications: {
    where: { writes: { some: { position: 0, state: "sent" } } },
    orderBy: { number: "desc" },
    take: 1,
    select: { outcome: true },
  },
} satisfies Prisma.PassSelect;

type CheckedPass = Prisma.PassGetPayload<{ select: typeof select }>;

/** Plans a write for each check run that says something other than its pass does. No change to a pass can miss it. */
export async function syncChecks(): Promise<void> {
  const bots = await db().bot.findMany({ include: { workspace: { select: { slug: true } } } });
  for (const bot of bots) {
    const current = bot.checksSince
      ? [
          {
            ...SHOWN_ON_GITHUB,
            createdAt: { gte: bot.checksSince },
            activeIn: { pullRequest: { state: "open" as const } },
          },
        ]
      : [];
    const passes = await db().pass.findMany({
      where: { run: { workspaceId: bot.workspaceId }, OR: [...current, { checkRun: { settled: false } }] },
      orderBy: { number: "asc" },
      select,
    });
    // One write at a time for each pull request, the oldest pass first, so that the newest has the last word.
    const busy = new Set<string>();
    for (const pass of passes) {
      const { id, notes } = pass.space.pullRequest;
      if (notes.length === 0 && !busy.has(id) && (await syncCheck(bot, bot.workspace.slug, pass))) busy.add(id);
    }
  }
}

function stateOf({ id, status, headSha, baseRef, run, space, publications }: CheckedPass): CheckState {
  const running = graphSchema.parse(run.graph).nodes.filter((node) => run.steps.some((step) => step.node === node.id));
  return checkStateOf({
    status,
    steps: running.map(({ title }) => title),
    published: z.enum(OUTCOMES).optional().parse(publications[0]?.outcome) ?? null,
    replaced: space.passes[0]?.id !== id,
    baseChanged: space.pullRequest.baseRef !== baseRef,
    leftBehind: space.pullRequest.state !== "open" || space.pullRequest.headSha !== headSha,
  });
}

/** True when it needed a write. */
async function syncCheck({ checksSince, login }: Bot, slug: string, pass: CheckedPass): Promise<boolean> {
  const { id: passId, headSha, checkRun } = pass;
  const { id: pullRequestId, number, repository, state: pullState } = pass.space.pullRequest;
  const shown = checkRun && checkStateSchema.parse(checkRun.shown);
  const live = stateOf(pass);
  const state = checksSince || live.conclusion ? live : SWITCHED_OFF;
  const over = !checksSince || pullState !== "open" || pass.space.passes[0]?.id !== passId;
  const settled = over && state.conclusion !== null;
  if (isDeepStrictEqual(state, shown)) {
    if (settled !== checkRun?.settled) await db().checkRun.updateMany({ where: { passId }, data: { settled } });
    return false;
  }

  const writes = checkRun?.writes ?? 0;
  const detailsUrl = reviewUrlOf(slug, { owner: repository.owner, repo: repository.name, number });
  await db().$transaction(async (tx) => {
    await tx.checkRun.createMany({ data: { passId, shown: state }, skipDuplicates: true });
    // Of several workers, only one finds the count as it read it.
    const data = { shown: state, settled, writes: writes + 1 };
    if ((await tx.checkRun.updateMany({ where: { passId, writes }, data })).count === 0) return;
    const key = `${KEY_PREFIX}${passId}.${data.writes}`;
    const write = { ...state, kind: "check", key, headSha, externalId: passId, detailsUrl } as const;
    await planNote(tx, { pullRequestId, sender: login ?? "" }, write);
  });
  return true;
}
