import { z } from "zod";

const DEFAULT_REQUESTS = 100;
const RULE = "must be numbers from 1 to 9999, for all providers or for a host, such as 100,localhost:11434=2";
const ENTRY = /^(?:([^\s=/]+)\s*=\s*)?([1-9]\d{0,3})$/;
const ANY_HOST = "*";
const OLLAMA_PORT = "11434";
const OLLAMA_CLOUD = "ollama.com";

/** Requests at once, by host. */
export type ProviderLimits = Map<string, number>;

export const providerLimitsSchema = z
  .string()
  .toLowerCase()
  .default("")
  .transform((list, context): ProviderLimits => {
    const limits: ProviderLimits = new Map();
    for (const entry of list.split(",").filter((each) => each.trim() !== "")) {
      const [, host = ANY_HOST, requests] = ENTRY.exec(entry.trim()) ?? [];
      if (!requests) context.addIssue(RULE);
      else if (limits.has(host)) context.addIssue(`gives two limits for ${host === ANY_HOST ? "all providers" : host}`);
      else limits.set(host, Number(requests));
    }
    return limits;
  });

/**
 * A provider is a host and a port. A limit that names no port holds for each port of its host. Ollama answers one
 * request at a time unless it is set up for more, so only a limit that names its host lets it have more.
 */
export function providerOf(
  baseUrl: string,
  limits: ProviderLimits,
  isOllama: boolean = false,
): { provider: string; limit: number } {
  const { hostname, port, protocol } = new URL(baseUrl);
  const provider = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
  const isSerial = port === OLLAMA_PORT || (isOllama && hostname !== OLLAMA_CLOUD);
  const unnamed = isSerial ? 1 : (limits.get(ANY_HOST) ?? DEFAULT_REQUESTS);
  return { provider, limit: limits.get(provider) ?? limits.get(hostname) ?? unnamed };
}
