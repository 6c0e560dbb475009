import { readFile } from "node:fs/promises";
import type { Bench } from "@/bench/bench";
import { startPanelModel } from "@/bench/panel-model";
import { withConnection } from "@/lib/db/connect";
import { databaseUrl } from "@/lib/db/url";
import { codeAt, openGeneratedPull, pathOf } from "./generated-pull";
import { openWorkspace, type Workspace } from "./workspace";

export const PULLS = 10_000;
export const OPEN_PULLS = 2_500;
export const FINDINGS = 500_000;
const FILES_PER_PULL = 20;

/** A year of a large team's reviews. One is real, and the others copy its plan, steps, agents and traces. */
export async function openFullWorkspace(bench: Bench): Promise<Workspace> {
  const model = await startPanelModel(bench, { defect: { path: pathOf(0), code: codeAt(1) } });
  const workspace = await openWorkspace(bench, model);
  const { id } = await workspace.add(await openGeneratedPull(workspace.gitHub, FILES_PER_PULL));
  await workspace.review(id, "balanced");

  const fill = await readFile(new URL("full-workspace.sql", import.meta.url), "utf8");
  await withConnection(databaseUrl(), async (client) => {
    await client.query(
      "CREATE TEMP TABLE wanted AS SELECT $1::text AS original, $2::int AS pulls, $3::int AS open, $4::int AS findings",
      [id, PULLS, OPEN_PULLS, FINDINGS],
    );
    await client.query(fill);
    // Analyzes now, so that autovacuum does not do it during the measurement.
    await client.query("VACUUM ANALYZE");
  });
  return workspace;
}
