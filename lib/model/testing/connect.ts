import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import type { Message, ModelRequest } from "@/lib/ports/model";
import type { Script, ScriptedReply } from "@/lib/sample/model/script";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { modelConfigSchema, type ModelConfig } from "../config";
import { createModel } from "../create-model";

export const KEY = "sk-test-0123456789abcdef";
export const QUESTION: Message = { role: "user", text: "Review this." };
const TOOL = { name: "finish", description: "Ends the review.", parameters: { $schema: "draft", type: "object" } };

/** A model on `baseUrl` that records its waits and skips them. */
export function modelAt(baseUrl: string, settings: Partial<ModelConfig> = {}) {
  const config = modelConfigSchema.parse({ baseUrl, apiKey: KEY, model: SCRIPTED_MODEL, ...settings });
  const waits: number[] = [];
  const model = createModel(config, {
    now: () => waits.reduce((sum, ms) => sum + ms, 0),
    wait: async (ms) => void waits.push(ms),
  });
  const ask = (messages: Message[] = [QUESTION], more: Partial<ModelRequest> = {}) =>
    model.complete({ messages, tools: [TOOL], signal: new AbortController().signal, ...more });
  return { config, waits, ask };
}

/** A list of replies is given in order, and its last one repeats. */
export async function connect(script: Script | ScriptedReply[], settings: Partial<ModelConfig> = {}) {
  let turn = 0;
  const server = await startScriptedModel(
    Array.isArray(script) ? () => script[Math.min(turn++, script.length - 1)]! : script,
    { models: [settings.model || SCRIPTED_MODEL] },
  );
  onTestFinished(server.close);
  return { ...server, ...modelAt(server.baseUrl, settings) };
}

/** For behaviour below the level of JSON. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

export const raw = (status: number, body: unknown, headers?: Record<string, string>) => ({
  error: { status, body, headers },
});
export const failing = (status: number, message: string, more = {}) => raw(status, { error: { message, ...more } });
export const completion = (message: object, more = {}) => raw(200, { choices: [{ message }], ...more });
