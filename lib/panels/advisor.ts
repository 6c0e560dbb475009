import { z } from "zod";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { askAgent, type Answer, type StartAgent } from "@/lib/agents/start-agent";
import type { Message } from "@/lib/ports/model";
import type { AgentModel } from "@/lib/ports/ports";
import brief from "./briefs/advisor.md";
import { requireFit } from "./fit";
import { languageRule, MAX_PANEL_TURNS, toolsOf, type PanelContext } from "./panel-context";

const adviceSchema = z.object({ advice: z.string().trim().min(1).max(20_000) });

/** Not a fork: the advisor reads the conversation as a record, and speaks in none of its roles. */
export async function askAdvisor(
  { messages, question, on }: { messages: Message[]; question: string; on: AgentModel },
  start: StartAgent,
  context: PanelContext,
): Promise<Answer<z.infer<typeof adviceSchema>>> {
  const record = messages
    .filter(({ role, text }) => role !== "system" && text)
    .map(({ role, text }) => `[${role}]\n${text}`);
  const opening: Message[] = [
    { role: "system", text: `${brief}\n${languageRule(context)}` },
    { role: "user", text: `# The discussion\n${untrusted("discussion", record.join("\n\n"))}` },
    { role: "user", text: `Your role: advisor.\n\n${question}` },
  ];
  requireFit("The conversation", opening, on, "start a new one from its conclusion");
  return askAgent(
    start,
    {
      agent: "advisor",
      on,
      assignment: { task: "advise" },
      opening,
      tools: toolsOf(context),
      maxTurns: MAX_PANEL_TURNS,
    },
    { name: "give_advice", description: "Give your opinion, which ends your work.", schema: adviceSchema },
  );
}
