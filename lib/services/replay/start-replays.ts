import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import type { ReplayCase as CaseRow } from "@/lib/db/generated/client";
import { readCase } from "@/lib/review/replay/case";
import { blocked, type ReplayResult } from "@/lib/review/replay/result";
import type { RunSettings } from "@/lib/review/run-settings";
import { lockPass } from "@/lib/services/reviews/lock-pass";
import { requireModel } from "@/lib/services/runs/require-model";
import { runSettingsFor } from "@/lib/services/runs/settings";
import { requirePermission } from "@/lib/services/run-use-case";
import { sandboxOf } from "@/lib/services/sandboxes";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { admitCase, caseOfFinding } from "./cases";
import { findingIn } from "./finding-in";
import { lockOutTwin, openReplay, requireProvable } from "./open-replay";

/** Asking while the same is under way gives that one. */
async function request(
  tx: Transaction,
  caller: Caller,
  row: CaseRow,
  purpose: "prove" | "verify" | "replay",
  passId: string | undefined,
  settings: RunSettings,
): Promise<{ replayId: string }> {
  const twin = await lockOutTwin(tx, row.id, purpose);
  if (twin) return { replayId: twin };
  const id = crypto.randomUUID();
  await openReplay(tx, caller, row, { id, purpose, passId }, settings);
  return { replayId: id };
}

/** In the latest pass that has the finding. */
async function requestOnFinding(
  caller: Caller,
  findingId: string,
  purpose: "prove" | "verify",
): Promise<{ replayId: string }> {
  const pass = await db().pass.findFirst({
    where: { placements: { some: { filingId: findingId } }, run: { workspaceId: caller.workspaceId } },
    orderBy: { number: "desc" },
    select: { id: true, space: { select: { pullRequest: true } } },
  });
  if (!pass) throw new AppError("not_found", "There is no such finding in this workspace.");
  const { pullRequest } = pass.space;
  if (purpose === "prove") await sandboxOf(pullRequest.repositoryId)();
  await requireModel(caller.workspaceId);
  const settings = await runSettingsFor(caller.workspaceId, pullRequest, { scope: "changes" });
  return db().$transaction(async (tx) => {
    await lockPass(tx, caller, pass.id);
    const finding = await findingIn(tx, pass.id, findingId);
    if (purpose === "prove") requireProvable(finding);
    return request(tx, caller, await caseOfFinding(tx, finding), purpose, pass.id, settings);
  });
}

export const proveFinding = defineCommand({
  permission: "review",
  input: z.object({ findingId: z.string() }),
  run: (caller, { findingId }) => requestOnFinding(caller, findingId, "prove"),
});

/** It can resolve the finding, so it takes the right to triage. */
export const verifyFix = defineCommand({
  permission: "triage",
  input: z.object({ findingId: z.string() }),
  run: (caller, { findingId }) => requestOnFinding(caller, findingId, "verify"),
});

/** A case that cannot be admitted is `blocked` at once, and nothing is stored. */
export const replayCase = defineCommand({
  permission: "review",
  input: z.object({ case: z.unknown() }),
  async run(
    caller,
    input,
  ): Promise<{ replayId: string; refusal?: undefined } | { replayId?: undefined; refusal: ReplayResult }> {
    const { given, problem } = readCase(input.case);
    if (!given) return { refusal: blocked(problem) };
    try {
      const row = await admitCase(caller.workspaceId, given);
      if (row.findingId) {
        requirePermission(caller, "triage");
        return await requestOnFinding(caller, row.findingId, "verify");
      }
      await requireModel(caller.workspaceId);
      const settings = await runSettingsFor(
        caller.workspaceId,
        { title: row.key, body: "", repositoryId: row.repositoryId ?? "" },
        { scope: "changes" },
      );
      return await db().$transaction((tx) => request(tx, caller, row, "replay", undefined, settings));
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { refusal: blocked(error.message) };
    }
  },
});
