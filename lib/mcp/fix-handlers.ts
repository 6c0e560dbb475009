import { AppError } from "@/lib/app-error";
import type { FixReport } from "@/lib/review/fix";
import { isUnderWay } from "@/lib/review/run-status";
import type { FixView } from "@/lib/services/fixes/get-fixes";
import { fixUrl } from "@/lib/services/fixes/send-fix";
import { invoke } from "@/lib/services/registry";
import { requirePermission } from "@/lib/services/run-use-case";
import type { Caller } from "@/lib/services/use-case";
import type { Json } from "./create-server";
import type { Handler } from "./handler";
import { waitUntil } from "./wait-until";

/** Below the minute after which many clients give up on a call. */
const SENDING_SECONDS = 45;

async function awaitFix(
  caller: Caller,
  fixId: string,
  isDone: (fix: FixView) => boolean,
  seconds: number,
  signal: AbortSignal,
): Promise<FixView> {
  const read = (): Promise<FixView> => invoke(caller, "getFix", { fixId });
  await waitUntil(async () => isDone(await read()), { workspaceId: caller.workspaceId, seconds, signal });
  return read();
}

export const fixFinding: Handler<"fix_finding"> = async (
  caller,
  { node_id, node_ids = [], fix_id, wait_seconds },
  signal,
) => {
  // A tool needs one scope, whether it starts a fix or waits on one.
  requirePermission(caller, "review");
  const findingIds = node_id ? [node_id, ...node_ids] : node_ids;
  if (!fix_id && findingIds.length === 0) throw new AppError("invalid", "Give the finding's node_id.");
  const fixId = fix_id || (await invoke(caller, "startFix", { findingIds })).fixId;
  const fix = await awaitFix(caller, fixId, ({ status }) => !isUnderWay(status), wait_seconds, signal);
  return {
    fix_id: fixId,
    url: await fixUrl(caller.workspaceId, fix.pull, fixId),
    status: fix.status,
    stage: isUnderWay(fix.status) ? fix.stage : null,
    problem: fix.problem,
    head_sha: fix.headSha,
    fix: fix.report && fixJson(fix.report, await invoke(caller, "getFixPatch", { fixId })),
  };
};

function fixJson(report: FixReport, { patch, redacted }: { patch: string; redacted: boolean }): Json {
  const { title, body, label, reason, cautions, reading, findings } = report;
  return {
    title,
    body,
    label,
    reason,
    cautions,
    second_reading: reading,
    nodes: findings.map(({ findingId, outcome, reason }) => ({ node_id: findingId, outcome, reason })),
    patch,
    patch_redacted: redacted,
  };
}

export const publishFix: Handler<"publish_fix"> = async (caller, { fix_id: fixId, as: way }, signal) => {
  await invoke(caller, way === "commit" ? "commitFix" : "suggestFix", { fixId });
  const fix = await awaitFix(caller, fixId, (it) => it[way]?.state !== "sending", SENDING_SECONDS, signal);
  const sending = fix[way];
  if (!sending || sending.state === "refused") throw new AppError("conflict", sending?.problem ?? "Nothing was sent.");
  return { fix_id: fixId, status: sending.state, github_url: sending.url, problem: sending.problem };
};
