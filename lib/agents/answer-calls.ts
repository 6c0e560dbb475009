import pLimit from "p-limit";
import { AppError } from "@/lib/app-error";
import type { AssistantMessage, Message, ToolCall } from "@/lib/ports/model";
import { stableId } from "@/lib/util/stable-id";
import { FINISH, type Ending, type Finish } from "./tools/ending";
import type { Tool } from "./tools/tool";
import { refusal, turnsOf, type Turn } from "./turns";

/** A reply may hold any number of calls, and each may start a process. */
const CALLS_AT_ONCE = 4;
const REFUSALS_ALIKE = 3;

const MEND_FIRST = "Not finished: a call in this turn failed. Send it again, mended, or leave it; then end your work.";

export interface Answering {
  tools: Tool[];
  ending: Ending | null;
  /** The agent's turns before this one. */
  earlier: Turn[];
  turnKey: string;
  stopped: AbortSignal;
  outOfTime: AbortSignal;
}

export interface Answers {
  /** One for each call, in their order. */
  messages: Message[];
  finish: Finish | null;
}

/** Runs one turn's calls. A call that fails is answered with its error, and the others still count. */
export async function answerCalls(
  reply: AssistantMessage,
  { tools, ending, earlier, turnKey, stopped, outOfTime }: Answering,
): Promise<Answers> {
  const { calls, cutOff } = reply;
  const toolFor = ({ name }: ToolCall): Tool | undefined => tools.find(({ spec }) => spec.name === name);
  const texts = new Map<ToolCall, string>();
  const answers = (): Message[] =>
    calls.map((call) => ({ role: "tool", callId: call.id, text: texts.get(call) ?? "" }));
  let lostSomething = false;
  let finish: Finish | null = null;

  const answer = async (call: ToolCall, work: () => Promise<string> | string): Promise<void> => {
    try {
      texts.set(call, await work());
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      texts.set(call, refusal(error.message));
      // A call to an unknown tool may have been meant for a tool that records something.
      lostSomething ||= toolFor(call)?.records ?? call.name !== FINISH.name;
    }
  };
  const run = (call: ToolCall): Promise<void> =>
    answer(call, () => {
      const tool = toolFor(call);
      stopped.throwIfAborted();
      if (outOfTime.aborted && !tool?.records) throw new AppError("too_large", "Your time has run out.");
      if (tool) return tool.call(call.arguments, stableId(turnKey, calls.indexOf(call)));
      const names = [...tools.map(({ spec }) => spec.name), ...(ending ? [ending.name] : [])].join(", ");
      throw new AppError("invalid", `There is no tool ${call.name} for this task. Yours are: ${names}.`);
    });

  // Reads run together, but never across a call that records: a read after an edit must see it.
  const reads: ToolCall[] = [];
  const runReads = (): Promise<unknown> => pLimit(CALLS_AT_ONCE).map(reads.splice(0), run);
  for (const call of calls.filter(({ name }) => name !== ending?.name)) {
    if (toolFor(call)?.records) await runReads().then(() => run(call));
    else reads.push(call);
  }
  await runReads();
  for (const call of calls) {
    if (call.name !== ending?.name) continue;
    await answer(call, async () => {
      if (cutOff) throw new AppError("invalid", "Not finished: this reply was cut off, and may have lost calls.");
      const stated = await ending.read(call.arguments, [...earlier, ...turnsOf([reply, ...answers()])]);
      if (lostSomething) throw new AppError("invalid", MEND_FIRST);
      finish = stated;
      return "Finished.";
    });
  }
  return { messages: answers(), finish };
}

/**
 * Names the call that keeps failing with the same error, if there is one. A turn in which the tool only succeeds resets
 * the count.
 */
export function repeatedRefusal(turns: Turn[]): string | null {
  const errorsByTool = new Map<string, string[]>();
  for (const { calls } of turns) {
    for (const name of new Set(calls.map((call) => call.name))) {
      const errors = new Set(calls.flatMap((call) => (call.name === name ? (call.error ?? []) : [])));
      const all = errors.size === 0 ? [] : [...(errorsByTool.get(name) ?? []), ...errors];
      errorsByTool.set(name, all);
      const repeated = [...errors].find(
        (error) => error !== MEND_FIRST && all.filter((other) => other === error).length >= REFUSALS_ALIKE,
      );
      if (repeated) return `Its call of ${name} was refused ${REFUSALS_ALIKE} times: ${repeated}`;
    }
  }
  return null;
}
