import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Hono, type Context } from "hono";
import { z } from "zod";
import { estimateTokens } from "@/lib/model/estimate-tokens";
import type { Message, Usage } from "@/lib/ports/model";
import { chatProtocol } from "./chat-protocol";
import { messagesProtocol, promptBlocksOf } from "./messages-protocol";
import { PromptCache } from "./prompt-cache";
import { responsesProtocol } from "./responses-protocol";
import type { RawAnswer, Script, ScriptedAnswer, ScriptedRequest, Turn } from "./script";

export const SCRIPTED_MODEL = "scripted";

export interface ScriptedModelOptions {
  /** Required of every request, if set. */
  apiKey?: string;
  /** The models that exist. By default only `SCRIPTED_MODEL`. */
  models?: string[];
  /** By default a free one. */
  port?: number;
}

export interface ScriptedModel {
  baseUrl: string;
  /** Every request that reached the script, in order. */
  requests: ScriptedRequest[];
  close(): Promise<void>;
}

/** The sample's server lives as long as its process. */
const MAX_LOGGED = 1000;
const PROTOCOLS = { chat: chatProtocol, responses: responsesProtocol, messages: messagesProtocol };

/** A loopback server that checks requests as a provider does and answers them from `script`. */
export async function startScriptedModel(
  script: Script,
  { apiKey, models = [SCRIPTED_MODEL], port = 0 }: ScriptedModelOptions = {},
): Promise<ScriptedModel> {
  const requests: ScriptedRequest[] = [];
  const cache = new PromptCache();

  async function answer(api: ScriptedRequest["api"], context: Context<{ Bindings: HttpBindings }>): Promise<Response> {
    const body = await context.req.json<Record<string, unknown>>();
    const request = { api, ...PROTOCOLS[api].read(body), headers: context.req.header(), body };
    if (!models.includes(request.model)) {
      return reject(404, "model_not_found", `The model \`${request.model}\` does not exist.`);
    }
    const unpaired = unpairedCall(request.messages);
    if (unpaired) return reject(400, "invalid_value", unpaired);

    if (requests.push(request) > MAX_LOGGED) requests.shift();
    const cached = api === "messages" ? cache.lookUp(promptBlocksOf(body)) : null;
    const reply = await script(request);
    if ("error" in reply) return send(reply.error);
    if ("cut" in reply) {
      context.env.incoming.socket.destroy();
      return context.body(null);
    }
    cached?.write();
    const written = PROTOCOLS[api].write(turnOf(reply, request, cached?.usage));
    const headers = typeof written === "string" ? { "content-type": "text/event-stream" } : undefined;
    return send({ status: 200, body: written, headers });
  }

  const app = new Hono<{ Bindings: HttpBindings }>()
    .use(async (context, next) => {
      const isAllowed = !apiKey || context.req.header("authorization") === `Bearer ${apiKey}`;
      return isAllowed ? next() : reject(401, "invalid_api_key", "Incorrect API key provided.");
    })
    .get("/v1/models", (context) =>
      context.json({ object: "list", data: models.map((id) => ({ id, object: "model", created: 0 })) }),
    )
    .post("/v1/chat/completions", (context) => answer("chat", context))
    .post("/v1/responses", (context) => answer("responses", context))
    .post("/v1/messages", (context) => answer("messages", context))
    // A script that throws gets a 400 too: a client would retry a 500, and hide the mistake behind the wait.
    .onError((error) =>
      reject(400, "invalid_value", error instanceof z.ZodError ? z.prettifyError(error) : error.message),
    );

  // The server shares its process with the web app, whose Request and Response must stay Node's own.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function send({ status, body, headers }: RawAnswer): Response {
  return typeof body === "string"
    ? new Response(body, { status, headers })
    : Response.json(body ?? {}, { status, headers });
}

function reject(status: number, code: string, message: string): Response {
  return send({ status, body: { error: { message, type: "invalid_request_error", param: null, code } } });
}

/** Each call needs exactly one result, straight after the message that made it. */
function unpairedCall(messages: Message[]): string | null {
  let waiting = new Set<string>();
  for (const message of messages) {
    if (message.role === "tool") {
      if (!waiting.delete(message.callId)) return `No tool call found for the result ${message.callId}.`;
    } else if (waiting.size > 0) {
      break;
    } else if (message.role === "assistant") {
      waiting = new Set(message.calls.map(({ id }) => id));
    }
  }
  return waiting.size > 0 ? `No result found for the tool call ${[...waiting].join(", ")}.` : null;
}

function turnOf(
  { text = "", calls = [], usage, finishReason }: ScriptedAnswer,
  request: ScriptedRequest,
  counted?: Partial<Usage>,
): Turn {
  const id = randomBytes(6).toString("hex");
  return {
    id,
    model: request.model,
    text,
    calls: calls.map((call, index) => ({
      id: `call_${id}_${index}`,
      name: call.name,
      arguments: typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments),
    })),
    usage: {
      inputTokens: estimateTokens(JSON.stringify(request.body)),
      cachedTokens: 0,
      cacheWriteTokens: 0,
      outputTokens: estimateTokens(text + JSON.stringify(calls)),
      ...counted,
      ...usage,
    },
    finishReason: finishReason ?? (calls.length ? "tool_calls" : "stop"),
  };
}
