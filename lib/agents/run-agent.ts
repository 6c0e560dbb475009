import pLimit, { type LimitFunction } from "p-limit";
import { promptTokensOf } from "@/lib/model/estimate-tokens";
import { ModelError, type ModelFault } from "@/lib/ports/model";
import type { NewAgentRun, TranscriptStore } from "@/lib/ports/store";
import type { AgentOutcome } from "@/lib/review/agent-run";
import { inTurn } from "@/lib/util/in-turn";
import { Conversation, overLimit, type ConversationTask } from "./conversation";
import type { Meter } from "./meter";
import { TimeLimit } from "./time-limit";

export interface AgentTask extends Omit<NewAgentRun, "model">, ConversationTask {
  /** The budget that it shares with other agents, beside its own limits. */
  meter?: Meter;
  onFault?: (fault: ModelFault) => void;
}

/** The agents of each attempt that has any under way or waiting. Steps that run side by side share one limit. */
const attempts = new Map<string, { limit: LimitFunction; agents: number }>();

/**
 * Runs one agent to its end, once its run has room for another conversation. Its time starts then. Every message is
 * stored before the next is asked for, so running the same task again carries on where it stopped.
 * It throws only when `signal` is aborted or the store fails.
 */
export async function runAgent(task: AgentTask, store: TranscriptStore, signal: AbortSignal): Promise<AgentOutcome> {
  const key = `${store.runId}:${store.attempt}`;
  const attempt = attempts.get(key) ?? { limit: pLimit(task.limits.concurrency), agents: 0 };
  attempts.set(key, attempt);
  attempt.agents++;
  try {
    return await inTurn(attempt.limit, signal, () => converse(task, store, signal));
  } finally {
    if (--attempt.agents === 0) attempts.delete(key);
  }
}

async function converse(task: AgentTask, store: TranscriptStore, signal: AbortSignal): Promise<AgentOutcome> {
  const { id, node, agent, assignment, model, limits } = task;
  const budgetShare = await task.meter?.open(model.name, promptTokensOf(task.opening));
  const time = new TimeLimit(limits.agentSeconds);
  try {
    signal.throwIfAborted();
    const recorded = await store.openAgentRun({ id, node, agent, assignment, model: model.name });
    if (recorded.outcome) return recorded.outcome;

    const conversation = new Conversation(task, store, recorded, budgetShare);
    const outcome = await conversation.run(signal, time).catch((error: unknown): AgentOutcome => {
      signal.throwIfAborted();
      if (time.signal.aborted) return overLimit(`It ran out of time (${limits.agentSeconds} s).`);
      if (!(error instanceof ModelError)) throw error;
      task.onFault?.(error.fault);
      return {
        status: "failed",
        cause: error.fault === "context_exceeded" ? "too_large" : "model",
        message: error.message,
      };
    });
    await task.ending?.close?.(conversation.turns, id);
    await store.closeAgentRun(id, outcome);
    return outcome;
  } finally {
    time.stop();
    budgetShare?.close();
  }
}
