import { z } from "zod";
import type { ModelConfig } from "@/lib/model/config";
import { createModel } from "@/lib/model/create-model";
import { resolveModel } from "@/lib/model/list-models";
import { withinDeadline } from "@/lib/model/within-deadline";
import { ModelError, type AssistantMessage, type Message, type ToolSpec } from "@/lib/ports/model";
import { parseJson } from "@/lib/util/parse-json";
import { reviewOpening } from "./prompts/openings";
import { addFindingTool } from "./tools/add-finding-tool";
import { hostTools } from "./tools/host-tools";
import { reviewEnding } from "./tools/lost-filings";
import { readTools } from "./tools/read-tools";
import { toolSpec } from "./tools/tool";

const SECONDS_PER_TURN = 120;
const PATIENCE_MS = 20_000;

const pingSchema = z.object({ word: z.string() });
const PING = toolSpec("ping", "Confirms that tool calls work.", pingSchema);
const TASK = 'This is a connection test. Call the ping tool with the word "ready".';

function reviewerTools(): ToolSpec[] {
  // The tools are offered and never run, so they need no repository, host or store.
  const nothing = {} as never;
  const tools = [...readTools(nothing), ...hostTools(nothing), addFindingTool(nothing)];
  return [...tools.map(({ spec }) => spec), reviewEnding(nothing).spec()];
}

/**
 * Holds two turns of a reviewer's conversation, with its opening and its tools, so that a server that would refuse a
 * review refuses this. Gives the model's name, or throws an `AppError` that says what is wrong.
 */
export async function testModel(config: ModelConfig): Promise<{ model: string }> {
  const model = createModel(await resolveModel(config));
  const tools = [...reviewerTools(), PING];
  const ask = (messages: Message[]): Promise<{ message: AssistantMessage }> =>
    withinDeadline(SECONDS_PER_TURN, (signal) =>
      model.complete({ messages, tools, cacheKey: "connection-test", signal, patienceMs: PATIENCE_MS }),
    );

  const opening = reviewOpening({ briefs: { qa: TASK }, language: "English" }, "There is no change.", "qa", false);
  const { message } = await ask(opening);
  requireUsableCall(model.name, message, tools);
  await ask([
    ...opening,
    message,
    ...message.calls.map(({ id }): Message => ({ role: "tool", callId: id, text: "Received." })),
    { role: "user", text: "The test is over. Call finish." },
  ]);
  return { model: model.name };
}

/** A model that follows the reviewer's brief and calls another tool has shown as much as one that calls `ping`. */
function requireUsableCall(model: string, { calls }: AssistantMessage, tools: ToolSpec[]): void {
  const call = calls.find(({ name }) => tools.some((tool) => tool.name === name));
  if (!call) {
    throw new ModelError(
      "no_tools",
      `${model} answered, but did not make the tool call that it was asked for. Choose a model that can call tools; ` +
        "llama.cpp needs --jinja for them, and vLLM a --tool-call-parser that fits the model.",
    );
  }
  if (!(call.name === PING.name ? pingSchema : z.object({})).safeParse(parseJson(call.arguments)).success) {
    throw new ModelError("bad_response", `${model} called the tool with unusable arguments. Choose a stronger model.`);
  }
}
