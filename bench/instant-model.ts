import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { chatProtocol } from "@/lib/sample/model/chat-protocol";
import { groupBy } from "@/lib/util/collections";

const FILES_PER_PEER_GROUP = 10;
const LAST_CALLS = [
  { name: "finish", arguments: JSON.stringify({ summary: "Nothing found.", confidence: 0.8 }) },
  { name: "task_done", arguments: JSON.stringify({ state: "DONE" }) },
];
const NO_USAGE = { inputTokens: 0, cachedTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

const partsSchema = z.array(z.object({ text: z.string() })).transform((parts) => parts.map(({ text }) => text));
const requestSchema = z.object({
  model: z.string(),
  messages: z.array(z.object({ content: z.union([z.string(), partsSchema]).nullish() })),
  tools: z.array(z.object({ function: z.object({ name: z.string() }) })).default([]),
});

export interface InstantModel {
  baseUrl: string;
  /** The prompts that an agent was sent since this was last called. */
  takePrompts(): string[];
  close(): void;
}

/**
 * A model that tells both Control Center and open-code-review, at once, that there is nothing to find. The sample's
 * scripted model would reject open-code-review's requests, and would use CPU time to validate ours.
 */
export async function startInstantModel(): Promise<InstantModel> {
  const prompts: string[] = [];

  function answer({ model, messages, tools }: z.infer<typeof requestSchema>): object | string {
    const prompt = messages.flatMap(({ content }) => content ?? []).join("\n");
    const calls = LAST_CALLS.filter(({ name }) => tools.some((tool) => tool.function.name === name));
    if (calls.length > 0) prompts.push(prompt);
    return chatProtocol.write({
      id: "instant",
      model,
      text: calls.length > 0 ? "" : groupFilesForPeer(prompt),
      calls: calls.map((call) => ({ id: "call_last", ...call })),
      usage: NO_USAGE,
      finishReason: calls.length > 0 ? "tool_calls" : "stop",
    });
  }

  const server = createServer(async (request, response) => {
    const parsed = requestSchema.safeParse(await json(request).catch(() => null));
    response.writeHead(parsed.success ? 200 : 400, { "content-type": "application/json" });
    response.end(JSON.stringify(parsed.success ? answer(parsed.data) : { error: parsed.error.message }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    takePrompts: () => prompts.splice(0),
    close: () => server.close().closeAllConnections(),
  };
}

/** The peer first asks the model to group a numbered list of files. */
function groupFilesForPeer(prompt: string): string {
  const indices = Array.from(prompt.matchAll(/^\[(\d+)\] /gm), ([, index]) => Number(index));
  const groups = groupBy(indices, (index) => Math.floor(index / FILES_PER_PEER_GROUP));
  return JSON.stringify([...groups].map(([number, files]) => ({ label: `group ${number}`, files })));
}
