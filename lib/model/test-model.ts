import { z } from "zod";
import { ModelError, type Message, type ToolSpec } from "@/lib/ports/model";
import { parseJson } from "@/lib/util/parse-json";
import type { ModelConfig } from "./config";
import { createModel } from "./create-model";
import { resolveModel } from "./list-models";
import { withinDeadline } from "./within-deadline";

const argumentsSchema = z.object({ word: z.string() });
const PING: ToolSpec = {
  name: "ping",
  description: "Confirms that tool calls work.",
  parameters: z.toJSONSchema(argumentsSchema),
};
const PROMPT: Message = { role: "user", text: 'This is a connection test. Call the ping tool with the word "ready".' };

/** Has the model make a real tool call. Gives the name of the model that did, or throws an `AppError` that says what is wrong. */
export async function testModel(config: ModelConfig): Promise<{ model: string }> {
  const model = createModel(await resolveModel(config));
  const { message } = await withinDeadline(120, (signal) =>
    model.complete({ messages: [PROMPT], tools: [PING], signal }),
  );
  const call = message.calls.find(({ name }) => name === PING.name);
  if (!call) {
    throw new ModelError(
      "no_tools",
      `${model.name} answered, but did not make the tool call that it was asked for. Choose a model that can call tools; ` +
        "llama.cpp needs --jinja for them, and vLLM a --tool-call-parser that fits the model.",
    );
  }
  if (!argumentsSchema.safeParse(parseJson(call.arguments)).success) {
    throw new ModelError(
      "bad_response",
      `${model.name} called the tool with unusable arguments. Choose a stronger model.`,
    );
  }
  return { model: model.name };
}
