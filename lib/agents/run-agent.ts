import { ModelError, type AssistantMessage, type Message, type ModelFault } from "@/lib/ports/model";
import type { AgentModel } from "@/lib/ports/ports";
import type { NewAgentRun, TranscriptStore, TranscriptUpdate } from "@/lib/ports/store";
import type { AgentOutcome } from "@/lib/review/agent-run";
import type { Limits } from "@/lib/review/run-settings";
import { answerCalls, finishSpec } from "./answer-calls";
import { describeActivity } from "./describe-activity";
import type { Tool } from "./tools/tool";

export interface AgentTask extends Omit<NewAgentRun, "model">, AgentModel {
  opening: Message[];
  tools: Tool[];
  limits: Limits;
  cacheKey?: string;
  /** Called after each reply of the model. */
  onReply?: () => void;
  onFault?: (fault: ModelFault) => void;
}

const MAX_TURNS_WITHOUT_CALLS = 3;
const USE_TOOLS =
  "Only tool calls count here; text is not read. Carry on with the tools, and call finish when you are done.";
const CUT_OFF = "Your reply was cut off at the output limit. Send what is missing, in smaller turns.";
const WRAP_UP = "You are nearly out of budget. Read nothing more: record what you have, and call finish in this turn.";

/**
 * Runs one agent to its end. Every message is stored before the next is asked for, so running the same task again
 * carries on where it stopped. It throws only when `signal` is aborted or the store fails.
 */
export async function runAgent(task: AgentTask, store: TranscriptStore, signal: AbortSignal): Promise<AgentOutcome> {
  const { id, node, agent, assignment, model, limits } = task;
  const recorded = await store.openAgentRun({ id, node, agent, assignment, model: model.name });
  if (recorded.outcome) return recorded.outcome;

  const timeout = AbortSignal.timeout(limits.agentSeconds * 1000);
  const spent = recorded.usage.inputTokens + recorded.usage.outputTokens;
  let outcome: AgentOutcome;
  try {
    outcome = await converse(task, store, recorded.messages, spent, AbortSignal.any([signal, timeout]));
  } catch (error) {
    signal.throwIfAborted();
    if (timeout.aborted) outcome = outOfBudget(`It ran out of time (${limits.agentSeconds} s).`);
    else if (error instanceof ModelError) outcome = modelFailure(error, task);
    else throw error;
  }
  await store.closeAgentRun(id, outcome);
  return outcome;
}

async function converse(
  task: AgentTask,
  store: TranscriptStore,
  messages: Message[],
  spent: number,
  signal: AbortSignal,
): Promise<AgentOutcome> {
  const { id, model, tools, limits, cacheKey } = task;
  const specs = [...tools.map(({ spec }) => spec), finishSpec()];
  const append = async (
    added: Message[],
    progress: Pick<TranscriptUpdate, "usage" | "activity"> = {},
  ): Promise<void> => {
    await store.appendMessages(id, { from: messages.length, messages: added, ...progress });
    messages.push(...added);
  };
  if (messages.length === 0) await append(task.opening);

  let lastRequestTokens = 0;
  let cutOff = false;
  for (;;) {
    signal.throwIfAborted();
    const replies = messages.filter((message) => message.role === "assistant");
    const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
    const reply = replies.at(-1);
    const unanswered = reply !== undefined && lastReply === messages.length - 1;

    // After a crash, a turn that called `finish` is answered again, to learn whether it finished.
    if (reply && (unanswered || reply.calls.some(({ name }) => name === "finish"))) {
      const answers = await answerCalls(reply.calls, tools, `${id}:${replies.length}`);
      const nearlyOut =
        replies.length >= limits.agentTurns - 2 ||
        spent + 2 * lastRequestTokens > limits.agentTokens ||
        lastRequestTokens > task.contextTokens * 0.8;
      const reminder = answers.finish ? null : reminderAfter(reply, cutOff, nearlyOut);
      if (unanswered)
        await append(reminder ? [...answers.messages, { role: "user", text: reminder }] : answers.messages);
      if (answers.finish) return { status: "finished", ...answers.finish };
    }

    const silent = replies.slice(-MAX_TURNS_WITHOUT_CALLS).filter(({ calls }) => calls.length === 0).length;
    if (silent === MAX_TURNS_WITHOUT_CALLS) {
      return {
        status: "failed",
        cause: "model",
        message: `${model.name} answers without calling tools. Choose a model that can call them.`,
      };
    }
    if (replies.length >= limits.agentTurns) return outOfBudget(`It used all of its ${limits.agentTurns} turns.`);
    if (spent >= limits.agentTokens) return outOfBudget(`It used all of its ${limits.agentTokens} tokens.`);

    const next = await model.complete({ messages: [...messages], tools: specs, cacheKey, signal });
    await append([next.message], { usage: next.usage, activity: describeActivity(next.message.calls) });
    task.onReply?.();
    lastRequestTokens = next.usage.inputTokens + next.usage.outputTokens;
    spent += lastRequestTokens;
    cutOff = next.cutOff;
  }
}

function reminderAfter(reply: AssistantMessage, cutOff: boolean, nearlyOut: boolean): string | null {
  if (nearlyOut) return WRAP_UP;
  if (cutOff) return CUT_OFF;
  return reply.calls.length === 0 ? USE_TOOLS : null;
}

function outOfBudget(message: string): AgentOutcome {
  return { status: "failed", cause: "budget", message };
}

function modelFailure({ fault, message }: ModelError, task: AgentTask): AgentOutcome {
  task.onFault?.(fault);
  return { status: "failed", cause: fault === "context_exceeded" ? "too_large" : "model", message };
}
