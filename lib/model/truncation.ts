import { ModelError, type ModelRequest } from "@/lib/ports/model";
import { variablesOf } from "./from-environment";
import { isFromOllama } from "./provider-line";
import type { Provider } from "./providers";

/** Pieces of text that no common tokenizer joins into one token. */
const PIECE = /[A-Za-z]+|\d{1,3}|[^\0-\x7f]{1,6}|[!-/:-@[-`{-~]{1,16}(?=\s)/g;
const MOST_CHARACTERS_PER_TOKEN = 5;
const FAR_BELOW = 0.75;
const SMALLEST_CONTEXT = 2048;
const NEAR = 0.9;

/** Throws if the server counted far fewer tokens than the request can have: it cut the prompt and answered anyway. */
export function rejectTruncated(request: ModelRequest, counted: number, body: unknown, provider: Provider): void {
  // Ollama drops whole messages first, so its count can be far below its context too.
  const isMeasured = isFromOllama(body) ? counted > 0 : looksMeasured(counted);
  if (!isMeasured) return;
  const text = request.messages.map((message) => message.text).join("\n");
  const byLength = Math.floor(text.length / MOST_CHARACTERS_PER_TOKEN);
  if (counted >= byLength * FAR_BELOW) return;
  const atLeast = Math.min(byLength, text.match(PIECE)?.length ?? 0);
  if (counted >= atLeast * FAR_BELOW) return;
  throw new ModelError(
    "context_exceeded",
    `The server read only ${counted} tokens of a prompt of at least ${atLeast}, and silently dropped the rest. ` +
      "Raise its context (on Ollama: num_ctx in a Modelfile, or OLLAMA_CONTEXT_LENGTH), and set the context size to match " +
      `(in Settings → Connections, or ${variablesOf(provider).contextTokens}).`,
  );
}

/** Proxies and mocks report 0 or a small or round constant, which is no evidence of anything. */
function looksMeasured(counted: number): boolean {
  if (counted < SMALLEST_CONTEXT * NEAR) return false;
  const nextContextSize = 2 ** Math.ceil(Math.log2(counted));
  return counted >= nextContextSize * NEAR || counted % 100 !== 0;
}
