import type { Bench } from "@/bench/bench";
import { startPanelModel } from "@/bench/panel-model";
import { db } from "@/lib/db/client";
import { placementColumns } from "@/lib/db/store/carried-findings";
import type { Claim, Place } from "@/lib/review/finding";
import { codeAt, openGeneratedPull, pathOf } from "./generated-pull";
import { openWorkspace, type Workspace } from "./workspace";

export const FILES = 500;
export const FINDINGS = 2_000;
const CLAIM: Omit<Claim, "title"> = {
  kind: "bug",
  priority: "P1",
  category: "correctness",
  body: "The total is read before the discount is applied, so `charge` gets the old amount. ".repeat(4),
  confidence: 0.9,
};

/** A generated pull request with a finished review. Every finding is a P1, on a line of its own. `otherUrl` is a small one beside it. */
export async function openLargeReview(bench: Bench): Promise<{ workspace: Workspace; url: string; otherUrl: string }> {
  const workspace = await openWorkspace(bench, await startPanelModel(bench, {}));
  const pull = await workspace.add(await openGeneratedPull(workspace.gitHub, FILES));
  await workspace.review(pull.id, "light");
  await storeFindings(pull.id);
  const other = await workspace.add(await openGeneratedPull(workspace.gitHub, 1));
  await workspace.review(other.id, "light");
  return { workspace, url: pull.url, otherUrl: other.url };
}

/** Stored at once: filing them one by one would take longer than all the measuring. */
async function storeFindings(pullRequestId: string): Promise<void> {
  const pass = await db().pass.findFirstOrThrow({ where: { activeIn: { pullRequestId } }, include: { run: true } });
  const engineer = { workspaceId: pass.run.workspaceId, kind: "agent" as const, key: "engineer" };
  const { id: authorId } = await db().actor.create({ data: { ...engineer, name: engineer.key } });
  const ids = Array.from({ length: FINDINGS }, (_, index) => `${pass.id}-${index}`);
  await db().filing.createMany({
    data: ids.map((id, index) => ({ ...CLAIM, id, title: `Defect ${index + 1}`, spaceId: pass.spaceId, authorId })),
  });
  await db().placement.createMany({
    data: ids.map((filingId, index) => ({ passId: pass.id, filingId, ...placementColumns(placeOf(index)) })),
  });
}

function placeOf(index: number): Place {
  const line = 1 + Math.floor(index / FILES) * 10;
  const lines = { side: "head" as const, start: line, end: line };
  return { path: pathOf(index % FILES), lines, originalCode: codeAt(line), suggestedCode: null };
}
