import { z } from "zod";

const DEFAULT_REQUESTS = 100;
const RULE = "must be numbers from 1 to 9999, for all providers or for a host, such as 100,localhost:11434=2";
const ENTRY = /^(?:([^\s=/]+)\s*=\s*)?([1-9]\d{0,3})$/;
const ANY_HOST = "*";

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

/** A provider is a host and a port. A limit that names no port holds for each port of its host. */
export function providerOf(baseUrl: string, limits: ProviderLimits): { provider: string; limit: number } {
  const { hostname, port, protocol } = new URL(baseUrl);
  const provider = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
  return { provider, limit: limits.get(provider) ?? limits.get(hostname) ?? limits.get(ANY_HOST) ?? DEFAULT_REQUESTS };
}
