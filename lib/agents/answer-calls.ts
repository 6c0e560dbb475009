import { AppError } from "@/lib/app-error";
import type { AssistantMessage, Message, ToolCall } from "@/lib/ports/model";
import { stableId } from "./stable-id";
import { FINISH, type Ending, type Finish } from "./tools/ending";
import type { Tool } from "./tools/tool";

export interface Answers {
  /** One for each call, in their order. */
  messages: Message[];
  finish: Finish | null;
}

/** Runs one turn's calls. A call that fails is answered with its error, and the others still count. */
export async function answerCalls(
  { calls, cutOff }: AssistantMessage,
  tools: Tool[],
  ending: Ending | null,
  turnKey: string,
): Promise<Answers> {
  const toolFor = ({ name }: ToolCall): Tool | undefined => tools.find(({ spec }) => spec.name === name);
  const texts = new Map<ToolCall, string>();
  let lostSomething = false;
  let finish: Finish | null = null;

  const answer = async (call: ToolCall, work: () => Promise<string> | string): Promise<void> => {
    try {
      texts.set(call, await work());
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      texts.set(call, `Error: ${error.message}`);
      // An unknown name may have been meant for a tool that records.
      lostSomething ||= toolFor(call)?.records ?? call.name !== FINISH.name;
    }
  };
  const run = (call: ToolCall): Promise<void> =>
    answer(call, () => {
      const tool = toolFor(call);
      if (tool) return tool.call(call.arguments, stableId(turnKey, calls.indexOf(call)));
      const names = [...tools.map(({ spec }) => spec.name), ...(ending ? [ending.name] : [])].join(", ");
      throw new AppError("invalid", `There is no tool ${call.name} for this task. Yours are: ${names}.`);
    });

  const others = calls.filter(({ name }) => name !== ending?.name);
  await Promise.all(others.filter((call) => !toolFor(call)?.records).map(run));
  for (const call of others.filter((call) => toolFor(call)?.records)) await run(call);
  for (const call of calls) {
    if (call.name !== ending?.name) continue;
    await answer(call, async () => {
      if (cutOff) throw new AppError("invalid", "Not finished: this reply was cut off, and may have lost calls.");
      if (lostSomething) {
        throw new AppError(
          "invalid",
          `Not finished: a call in this turn failed. Send it again, mended, or leave it; then call ${ending.name}.`,
        );
      }
      finish = await ending.read(call.arguments);
      return "Finished.";
    });
  }
  return { messages: calls.map((call) => ({ role: "tool", callId: call.id, text: texts.get(call) ?? "" })), finish };
}
