import { z } from "zod";
import { AppError } from "@/lib/app-error";

export const OPENAI_BASE_URL = "https://api.openai.com/v1";
export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];
export type Api = "chat" | "responses";

const LOCAL_HOST = /^(localhost|[\d.]+|\[[\da-f:]+\]|[\w-]+|host\.docker\.internal)(:\d+)?(\/|$)/i;

/** Takes what people paste: no scheme, a trailing slash, or the URL of one operation. Null if it is no HTTP URL. */
function parseBaseUrl(pasted: string): URL | null {
  const scheme = pasted.includes("://") ? "" : LOCAL_HOST.test(pasted) ? "http://" : "https://";
  const url = URL.parse(scheme + pasted);
  if (!url || !["http:", "https:"].includes(url.protocol)) return null;
  url.pathname = url.pathname.replace(/(\/chat\/completions|\/responses|\/models)?\/*$/i, "");
  if (url.pathname === "/" && url.hostname === "api.openai.com") url.pathname = "/v1";
  if (url.pathname === "/" && url.hostname.endsWith(".openai.azure.com")) url.pathname = "/openai/v1";
  return url;
}

const baseUrlSchema = z
  .string()
  .trim()
  .transform((pasted, context) => {
    const url = parseBaseUrl(pasted);
    if (url && !url.username && !url.password) return url.origin + url.pathname.replace(/\/$/, "") + url.search;
    context.addIssue(
      url
        ? "Leave the user and password out of the URL, and set the API key."
        : `Use a URL such as ${OPENAI_BASE_URL}.`,
    );
    return z.NEVER;
  });

const apiKeySchema = z
  .string()
  .trim()
  .overwrite((key) => key.replace(/^Bearer\s+/i, ""))
  .regex(/^[ -~]*$/, "The key holds a line break or another character that no API key has. Copy it again.")
  .transform((key) => key || null);

const CONTEXT_HINT = "Use a whole number of tokens, 2048 or more.";

export const modelConfigSchema = z.object({
  baseUrl: baseUrlSchema,
  apiKey: apiKeySchema.nullable().default(null),
  /** Empty: `resolveModel` chooses from the endpoint's list. */
  model: z.string().trim().default(""),
  api: z.enum(["auto", "chat", "responses"], "Use auto, chat or responses.").default("auto"),
  effort: z
    .enum(EFFORTS, `Use one of ${EFFORTS.join(", ")}.`)
    .nullable()
    .default(null),
  contextTokens: z.int(CONTEXT_HINT).min(2048, CONTEXT_HINT).nullable().default(null),
});
export type ModelConfig = z.infer<typeof modelConfigSchema>;

const VARIABLES: Record<keyof ModelConfig, string> = {
  baseUrl: "OPENAI_BASE_URL",
  apiKey: "OPENAI_API_KEY",
  model: "OPENAI_MODEL",
  api: "OPENAI_API",
  effort: "OPENAI_REASONING_EFFORT",
  contextTokens: "OPENAI_CONTEXT_TOKENS",
};

/** Null when the environment has neither a key nor a base URL. A blank variable counts as unset. */
export function modelConfigFromEnvironment(env: Record<string, string | undefined>): ModelConfig | null {
  const read = (field: keyof ModelConfig): string | undefined => env[VARIABLES[field]]?.trim() || undefined;
  if (!read("apiKey") && !read("baseUrl")) return null;
  const contextTokens = read("contextTokens");
  const parsed = modelConfigSchema.safeParse({
    baseUrl: read("baseUrl") ?? OPENAI_BASE_URL,
    apiKey: read("apiKey"),
    model: read("model"),
    api: read("api")?.toLowerCase(),
    effort: read("effort")?.toLowerCase(),
    contextTokens: contextTokens && Number(contextTokens.replace(/[_,]/g, "")),
  });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    ({ path, message }) => `${VARIABLES[path[0] as keyof ModelConfig]} is not valid. ${message}`,
  );
  throw new AppError("invalid", problems.join(" "));
}

export function apiOf({ api, baseUrl }: ModelConfig): Api {
  if (api !== "auto") return api;
  return /(^|\.)api\.openai\.com$/.test(new URL(baseUrl).hostname) ? "responses" : "chat";
}

export const DEFAULT_CONTEXT_TOKENS = 128_000;
const OLLAMA_PORT = "11434";

/** No API states a model's context. The default is one that current models meet; an overflow corrects the rest. */
export function contextTokensOf({ contextTokens, baseUrl }: ModelConfig): number {
  return contextTokens ?? (new URL(baseUrl).port === OLLAMA_PORT ? 32_000 : DEFAULT_CONTEXT_TOKENS);
}
