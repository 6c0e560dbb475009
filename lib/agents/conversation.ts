import { promptTokensOf } from "@/lib/model/estimate-tokens";
import type { AssistantMessage, Message, Usage, WaitReason } from "@/lib/ports/model";
import type { AgentModel } from "@/lib/ports/ports";
import type { TranscriptStore, TranscriptUpdate } from "@/lib/ports/store";
import type { AgentOutcome } from "@/lib/review/agent-run";
import type { Limits } from "@/lib/review/run-settings";
import { answerCalls, repeatedRefusal } from "./answer-calls";
import { describeActivity } from "./describe-activity";
import type { BudgetShare } from "./meter";
import { clip, clipToFit } from "./prompts/clip";
import type { TimeLimit } from "./time-limit";
import { FINISH, type Ending, type Finish } from "./tools/ending";
import type { Tool } from "./tools/tool";
import { turnsOf, type Turn } from "./turns";

export interface ConversationTask extends AgentModel {
  id: string;
  opening: Message[];
  tools: Tool[];
  /**
   * The tool call that ends the conversation; `finish` by default. With null, it ends at a reply that calls no tool.
   */
  ending?: Ending | null;
  limits: Limits;
  cacheKey?: string;
  /** Called after each reply of the model. */
  onReply?: () => void;
}

const MAX_TURNS_WITHOUT_CALLS = 3;
/** Past this share of the context the agent is told to wrap up; the rest is for its last reply. */
const FULL_CONTEXT = 0.8;
const CHARACTERS_PER_TOKEN = 3.5;
/** Errors and acknowledgements must get through, however full the context is. */
const MIN_CHARACTERS_PER_ANSWER = 500;
const MAX_CAUSE_CHARACTERS = 500;
/** A wait is recorded only if it lasts this long. Nearly every request waits briefly, which is not worth two writes. */
const LONG_WAIT_MS = 3_000;
const WAITING: Record<WaitReason, string> = {
  turn: "in line for the model",
  rate_limit: "waiting for the model's rate limit",
  retry: "waiting to try the model again",
};

const CUT_OFF = "Your reply was cut off at the output limit. Send what is missing, in smaller turns.";

export function overLimit(message: string): AgentOutcome {
  return { status: "failed", cause: "limit", message };
}

/** The turns of one agent: ask the model, answer its calls, and again, from wherever the stored messages end. */
export class Conversation {
  private readonly messages: Message[];
  private readonly ending: Ending | null;
  private spentTokens: number;

  constructor(
    private readonly task: ConversationTask,
    private readonly store: TranscriptStore,
    recorded: { messages: Message[]; usage: Usage },
    private readonly budgetShare: BudgetShare | undefined,
  ) {
    this.messages = recorded.messages;
    this.ending = task.ending === undefined ? FINISH : task.ending;
    this.spentTokens = recorded.usage.inputTokens + recorded.usage.outputTokens;
  }

  async run(stopped: AbortSignal, time: TimeLimit): Promise<AgentOutcome> {
    const signal = AbortSignal.any([stopped, time.signal]);
    for (;;) {
      stopped.throwIfAborted();
      // Runs even when the time is up, so that what the reply reports is recorded.
      const finish = await this.answerLastReply(stopped, time.signal);
      if (finish) return { status: "finished", ...finish };
      signal.throwIfAborted();
      const failure = this.reasonToStop();
      if (failure) return failure;
      await this.askModel(signal, time);
    }
  }

  /** Only this agent's turns. A fork's opening also holds the turns of the conversation that it inherits. */
  private get replies(): AssistantMessage[] {
    return this.messages.slice(this.task.opening.length).filter((message) => message.role === "assistant");
  }

  get turns(): Turn[] {
    return turnsOf(this.messages.slice(this.task.opening.length));
  }

  private get promptTokens(): number {
    return promptTokensOf(this.messages.length > 0 ? this.messages : this.task.opening);
  }

  private async append(
    messages: Message[],
    progress: Pick<TranscriptUpdate, "usage" | "activity"> = {},
  ): Promise<void> {
    await this.store.appendMessages(this.task.id, { from: this.messages.length, messages, ...progress });
    this.messages.push(...messages);
  }

  private async askModel(signal: AbortSignal, time: TimeLimit): Promise<void> {
    const { model, tools, opening, cacheKey, onReply } = this.task;
    if (this.messages.length === 0) await this.append(opening);
    const specs = [...tools.map(({ spec }) => spec), ...(this.ending ? [this.ending.spec()] : [])];
    const { message, usage, cutOff } = await model.complete({
      messages: [...this.messages],
      tools: specs,
      cacheKey,
      signal,
      whileQueued: (wait, reason) => this.showIfLong(time.pauseDuring(wait), reason),
    });
    const settled = this.budgetShare?.settle(usage) ?? usage;
    this.spentTokens += usage.inputTokens + usage.outputTokens;
    await this.append([{ ...message, cutOff }], { usage: settled, activity: describeActivity(message.calls) });
    onReply?.();
  }

  private async showIfLong(wait: Promise<void>, reason: WaitReason): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const long = new Promise<true>((resolve) => (timer = setTimeout(resolve, LONG_WAIT_MS, true)));
    if (!(await Promise.race([wait, long]).finally(() => clearTimeout(timer)))) return;
    await this.store.showActivity(this.task.id, WAITING[reason]);
    await wait;
    await this.store.showActivity(this.task.id, null);
  }

  private async answerLastReply(stopped: AbortSignal, outOfTime: AbortSignal): Promise<Finish | null> {
    const { id, tools, contextTokens } = this.task;
    const { replies } = this;
    const reply = replies.at(-1);
    const answered = reply !== this.messages.at(-1);
    // After a crash, a turn that tried to end the work is answered again, to learn whether it did.
    if (!reply || (answered && !reply.calls.some(({ name }) => name === this.ending?.name))) return null;
    if (!this.ending && reply.calls.length === 0 && reply.text.trim() !== "") {
      return { summary: reply.cutOff ? `${reply.text}… (cut off at the output limit)` : reply.text, confidence: null };
    }
    const { messages, finish } = await answerCalls(reply, {
      tools,
      stopped,
      outOfTime,
      ending: this.ending,
      earlier: this.turns.slice(0, -1),
      turnKey: `${id}:${replies.length}`,
    });
    if (answered) return finish;

    const room = (contextTokens * FULL_CONTEXT - this.promptTokens) * CHARACTERS_PER_TOKEN;
    const texts = clipToFit(
      messages.map(({ text }) => text),
      Math.max(room, messages.length * MIN_CHARACTERS_PER_ANSWER),
    );
    const answers = messages.map((message, index) => ({ ...message, text: texts[index] ?? "" }));
    const reminder = finish ? null : this.reminder(reply, this.promptTokens + promptTokensOf(answers));
    await this.append(reminder ? [...answers, { role: "user", text: reminder }] : answers);
    return finish;
  }

  private reminder(reply: AssistantMessage, nextPromptTokens: number): string | null {
    const { limits, contextTokens } = this.task;
    const nearlyOut =
      this.replies.length >= limits.agentTurns - 2 ||
      this.spentTokens + 2 * nextPromptTokens > limits.agentTokens ||
      nextPromptTokens > contextTokens * FULL_CONTEXT * 0.9 ||
      this.budgetShare?.isNearlyOut(nextPromptTokens);
    const end = this.ending ? `call ${this.ending.name}` : "answer";
    if (nearlyOut)
      return `You are nearly out of budget. Read nothing more: record what you have, and ${end} in this turn.`;
    if (reply.cutOff) return CUT_OFF;
    if (reply.calls.length > 0) return null;
    if (!this.ending) return "Your reply was empty. Answer in text.";
    return `Only tool calls count here; text is not read. Carry on with the tools, and ${end} when you are done.`;
  }

  private reasonToStop(): AgentOutcome | null {
    const { model, limits } = this.task;
    const { replies } = this;
    const silent = replies.slice(-MAX_TURNS_WITHOUT_CALLS).filter(({ calls }) => calls.length === 0);
    if (silent.length === MAX_TURNS_WITHOUT_CALLS) {
      return {
        status: "failed",
        cause: "model",
        message: `${model.name} answers without calling tools. Choose a model that can call them.`,
      };
    }
    const stuck = repeatedRefusal(this.turns);
    if (stuck) return { status: "failed", cause: "model", message: clip(stuck, MAX_CAUSE_CHARACTERS) };
    if (replies.length >= limits.agentTurns) return overLimit(`It used all of its ${limits.agentTurns} turns.`);
    if (this.spentTokens >= limits.agentTokens) return overLimit(`It used all of its ${limits.agentTokens} tokens.`);
    const refusal = this.budgetShare?.request(this.promptTokens);
    return refusal ? { status: "failed", cause: "budget", message: refusal } : null;
  }
}
