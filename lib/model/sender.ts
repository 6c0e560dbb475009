import type { ModelConfig } from "./config";
import { PROVIDERS } from "./providers";
import type { Sender } from "./wire";

/** Loads the provider's SDK with the first request, so that nobody waits for one that they do not use. */
export function senderFor(config: ModelConfig): Sender {
  let loaded: Promise<Sender> | undefined;
  return { send: async (path, body, signal) => (await (loaded ??= load(config))).send(path, body, signal) };
}

async function load(config: ModelConfig): Promise<Sender> {
  if (PROVIDERS[config.provider].speaksMessages) return (await import("./claude-endpoint")).claudeEndpoint(config);
  const { Endpoint } = await import("./endpoint");
  return new Endpoint(config);
}
