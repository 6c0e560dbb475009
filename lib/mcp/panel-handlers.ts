import { AppError } from "@/lib/app-error";
import { publicUrl } from "@/lib/config/addresses";
import { lensesOf } from "@/lib/review/panels/lenses";
import { panelJson } from "@/lib/review/panels/panel-json";
import { usageJson } from "@/lib/review/report/json-report";
import { isUnderWay, type RunStatus } from "@/lib/review/run-status";
import type { PanelView } from "@/lib/services/panels/get-panel";
import { invoke } from "@/lib/services/registry";
import type { Caller } from "@/lib/services/use-case";
import { repositoryIdOf } from "./find-repository";
import type { Handler } from "./handler";
import { braintrustOptionsOf } from "./panel-tools";
import type { Arguments } from "./tools";
import { waitUntil } from "./wait-until";

/** The tool documents three. */
const PANEL_STATUS: Record<RunStatus, "running" | "finished" | "failed"> = {
  queued: "running",
  running: "running",
  waiting: "running",
  finished: "finished",
  failed: "failed",
  cancelled: "failed",
};

export const getPanel: Handler<"get_panel"> = async (caller, { panel_id: panelId, wait_seconds: seconds }, signal) => {
  const read = (): Promise<PanelView> => invoke(caller, "getPanel", { panelId });
  await waitUntil(async () => !isUnderWay((await read()).status), {
    workspaceId: caller.workspaceId,
    seconds,
    signal,
  });
  const [{ status, problem, report, request, followUp, conversationId, spend }, { workspace }] = await Promise.all([
    read(),
    invoke(caller, "getViewer", {}),
  ]);
  return {
    panel_id: panelId,
    kind: request.kind,
    status: PANEL_STATUS[status],
    problem,
    conversation_id: conversationId,
    url: `${publicUrl()}/w/${workspace.slug}/decisions/${conversationId ?? `jury/${panelId}`}`,
    ...(report && panelJson(report)),
    ...(followUp && { out_of_date: followUp.outOfDate }),
    usage: usageJson(spend),
  };
};

async function openJury(
  caller: Caller,
  { plan, repo_full_name, space_id, node_id }: Arguments<"convene_jury">,
): Promise<{ panelId: string }> {
  if (space_id !== undefined && plan === undefined) {
    const { pass } = await invoke(caller, "getSpace", { spaceId: space_id });
    return invoke(caller, "askJury", {
      passId: pass.id,
      topic: node_id ? { on: "finding", findingId: node_id } : { on: "verdict" },
    });
  }
  if (plan === undefined || (space_id ?? node_id) !== undefined)
    throw new AppError("invalid", "Give either plan, or space_id.");
  return invoke(caller, "askJuryOnPlan", {
    plan,
    repositoryId: repo_full_name && (await repositoryIdOf(caller, repo_full_name)),
  });
}

export const conveneJury: Handler<"convene_jury"> = async (caller, args, signal) =>
  getPanel(caller, { panel_id: (await openJury(caller, args)).panelId, wait_seconds: args.wait_seconds }, signal);

export const conveneBraintrust: Handler<"convene_braintrust"> = async (caller, args, signal) => {
  const { conversation_id, messages, is_document, repo_full_name, wait_seconds } = args;
  if ((conversation_id === undefined) === (messages === undefined)) {
    throw new AppError("invalid", "Give either conversation_id, or the conversation's messages.");
  }
  const options = braintrustOptionsOf(args);
  // A mistyped lens must not leave a conversation behind.
  lensesOf(options);
  const { conversationId } = conversation_id
    ? { conversationId: conversation_id }
    : await invoke(caller, "startConversation", {
        repositoryId: repo_full_name && (await repositoryIdOf(caller, repo_full_name)),
        start: { messages: messages ?? [], forked: !is_document },
      });
  const { panelId } = await invoke(caller, "askBraintrust", { conversationId, ...options });
  return getPanel(caller, { panel_id: panelId, wait_seconds }, signal);
};
