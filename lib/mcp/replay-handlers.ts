import { AppError } from "@/lib/app-error";
import { publicUrl } from "@/lib/config/addresses";
import { proofJson } from "@/lib/review/report/json-report";
import { invoke } from "@/lib/services/registry";
import type { ReplayView } from "@/lib/services/replay/get-replays";
import { requirePermission } from "@/lib/services/run-use-case";
import type { Caller } from "@/lib/services/use-case";
import type { Json } from "./create-server";
import type { Handler } from "./handler";
import { waitUntil } from "./wait-until";

async function awaitReplay(caller: Caller, replayId: string, seconds: number, signal: AbortSignal): Promise<Json> {
  // A tool needs one scope, whether it starts a replay or waits on one.
  requirePermission(caller, "review");
  const read = (): Promise<ReplayView> => invoke(caller, "getReplay", { replayId });
  await waitUntil(async () => (await read()).result !== null, { workspaceId: caller.workspaceId, seconds, signal });
  const { caseId, result, proof } = await read();
  const [{ frozen }, { workspace }] = await Promise.all([
    invoke(caller, "getCase", { caseId }),
    invoke(caller, "getViewer", {}),
  ]);
  return {
    replay_id: replayId,
    url: `${publicUrl()}/w/${workspace.slug}/cases/${caseId}`,
    case: frozen,
    result,
    proof: proof && proofJson(proof),
  };
}

export const replayCase: Handler<"replay_case"> = async (caller, { case: given, replay_id, wait_seconds }, signal) => {
  if (replay_id) return awaitReplay(caller, replay_id, wait_seconds, signal);
  const { replayId, refusal } = await invoke(caller, "replayCase", { case: given });
  return refusal ? { replay_id: null, result: refusal } : awaitReplay(caller, replayId, wait_seconds, signal);
};

export const proveFinding: Handler<"prove_finding"> = async (
  caller,
  { node_id: findingId, replay_id, wait_seconds },
  signal,
) => {
  const replayId = replay_id ?? (findingId && (await invoke(caller, "proveFinding", { findingId })).replayId);
  if (!replayId) throw new AppError("invalid", "Give the finding's node_id.");
  return awaitReplay(caller, replayId, wait_seconds, signal);
};
