import { agentStarter } from "@/lib/agents/start-agent";
import { AppError } from "@/lib/app-error";
import type { Message } from "@/lib/ports/model";
import { LEAD } from "@/lib/review/levels";
import brief from "./briefs/decisions.md";
import { requireFit } from "./fit";
import { MAX_PANEL_TURNS, toolsOf, type PanelContext } from "./panel-context";

/** What a conversation that begins in the app starts with. */
export const LEAD_OPENING: Message[] = [{ role: "system", text: brief }];

/** Has the lead answer the last message, in plain text. */
export async function replyTo(messages: Message[], context: PanelContext): Promise<string> {
  requireFit("The conversation", messages, await context.modelFor(LEAD), "start a new one from its conclusion");
  const start = await agentStarter(context);
  const outcome = await start({
    agent: LEAD,
    assignment: { task: "reply" },
    opening: messages,
    tools: toolsOf(context),
    ending: null,
    maxTurns: MAX_PANEL_TURNS,
  });
  if (outcome.status === "failed") throw new AppError("upstream", outcome.message);
  return outcome.summary;
}
