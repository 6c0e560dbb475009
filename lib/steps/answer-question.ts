import { describeChange } from "@/lib/agents/prompts/describe-change";
import { answerOpening } from "@/lib/agents/prompts/openings";
import { runAgent } from "@/lib/agents/run-agent";
import { hostTools } from "@/lib/agents/tools/host-tools";
import { readTools } from "@/lib/agents/tools/read-tools";
import type { Checkout } from "@/lib/ports/checkout";
import type { Host } from "@/lib/ports/host";
import type { AgentModel } from "@/lib/ports/ports";
import type { TranscriptStore } from "@/lib/ports/store";
import { byPath } from "@/lib/review/diff";
import type { AgentOutcome } from "@/lib/review/agent-run";
import { LEAD } from "@/lib/review/levels";
import type { RunSettings } from "@/lib/review/run-settings";
import { whole } from "@/lib/review/slices";
import { loadRules } from "@/lib/rules/load-rules";
import { groupCapacity, slicesThatFit } from "./pack-groups";
import { weighingEnding } from "./weigh-reply";

const MAX_TURNS = 12;
const MAX_DIFF_TOKENS = 15_000;

export interface Inquiry {
  /** Asking again under the same id carries on, and repeats no model call. */
  id: string;
  question: string;
  /** It is a reply to a finding, and the outcome is for `readWeighing`. */
  isReply: boolean;
  /** All that the agent may know of the review. */
  background: string;
  /** The file whose diff comes first. */
  path: string | null;
  settings: RunSettings;
  checkout: Checkout;
  host: Host;
  model: AgentModel;
}

/** Has the lead answer a question, with tools that only read. The answer is the outcome's summary. */
export async function answerQuestion(
  inquiry: Inquiry,
  store: TranscriptStore,
  signal: AbortSignal,
): Promise<AgentOutcome> {
  const { id, settings, checkout, model } = inquiry;
  const [files, rules] = await Promise.all([checkout.changes(), loadRules(checkout)]);
  const capacity = groupCapacity(model);
  const readable = files.filter((file) => !file.skipReason && !rules.skipReasonOf(file));
  const parts = readable
    .toSorted((a, b) => Number(b.path === inquiry.path) - Number(a.path === inquiry.path))
    .map((file) => ({ file, slices: [whole(file)] }));
  const change = describeChange(
    { ...settings, files: byPath(files) },
    slicesThatFit(parts, Math.min(capacity / 2, MAX_DIFF_TOKENS)),
  );
  return runAgent(
    {
      ...model,
      id,
      node: "answer",
      agent: LEAD,
      assignment: { task: "answer" },
      opening: answerOpening(change, { ...inquiry, room: capacity }),
      tools: [...readTools(checkout), ...hostTools(inquiry.host)],
      ...(inquiry.isReply && { ending: weighingEnding(checkout) }),
      limits: { ...settings.limits, agentTurns: Math.min(settings.limits.agentTurns, MAX_TURNS) },
    },
    store,
    signal,
  );
}
