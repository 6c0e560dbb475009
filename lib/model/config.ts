import { z } from "zod";
import { parseJson } from "@/lib/util/parse-json";
import { defaultBaseUrl, OPENAI_BASE_URL, PROVIDER_NAMES, providerAt, PROVIDERS } from "./providers";

export const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];
export type Api = "chat" | "responses";

const LOCAL_HOST = /^(localhost|[\d.]+|\[[\da-f:]+\]|[\w-]+|host\.docker\.internal)(:\d+)?(\/|$)/i;

/** Takes what people paste: no scheme, a trailing slash, or the URL of one operation. Null if it is no HTTP URL. */
function parseBaseUrl(pasted: string): URL | null {
  const scheme = pasted.includes("://") ? "" : LOCAL_HOST.test(pasted) ? "http://" : "https://";
  const url = URL.parse(scheme + pasted);
  if (!url || !["http:", "https:"].includes(url.protocol)) return null;
  url.pathname = url.pathname.replace(/(\/chat\/completions|\/responses|\/messages|\/models)?\/*$/i, "");
  if (url.pathname === "/" && url.hostname === "api.openai.com") url.pathname = "/v1";
  if (url.pathname === "/" && url.hostname.endsWith(".openai.azure.com")) url.pathname = "/openai/v1";
  return url;
}

const baseUrlSchema = z
  .string()
  .trim()
  .transform((pasted, context) => {
    if (!pasted) return "";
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
  // A service account's key is a JSON file of many lines.
  .overwrite((key) => (key.startsWith("{") ? (JSON.stringify(parseJson(key)) ?? key) : key))
  .regex(/^[ -~]*$/, "The key holds a line break or another character that no API key has. Copy it again.")
  .transform((key) => key || null);

const CONTEXT_HINT = "Use a whole number of tokens, 2048 or more.";

function optionalName(pattern: RegExp, hint: string): z.ZodDefault<z.ZodType<string | null, string | null>> {
  return z
    .string()
    .trim()
    .refine((name) => !name || pattern.test(name), hint)
    .transform((name) => name || null)
    .nullable()
    .default(null);
}

/** Each field by itself. `withProviderRules` makes them fit together. */
export const modelFieldsSchema = z.object({
  /** `other` becomes the provider that the address belongs to, if it is a known one. */
  provider: z.enum(PROVIDER_NAMES, `Use one of ${PROVIDER_NAMES.join(", ")}.`).default("other"),
  /** Empty: the provider's own. */
  baseUrl: baseUrlSchema.default(""),
  /** The one secret: an API key, the secret access key of `accessKeyId`, or a Google service account's JSON key. */
  apiKey: apiKeySchema.nullable().default(null),
  region: optionalName(/^[a-z][a-z\d-]{1,39}$/, "Use a region such as us-east-1 or global."),
  project: optionalName(/^[a-z\d][a-z\d.:-]{0,99}$/, "Use the Google Cloud project's ID, such as my-project."),
  accessKeyId: optionalName(/^\w{16,128}$/, "Use an AWS access key ID, which starts with AKIA."),
  /** Signs in with what AWS's or Google's library finds on this machine. Only a person's choice turns it on. */
  cloudCredentials: z.boolean().default(false),
  /** Empty: `resolveModel` chooses from the endpoint's list. */
  model: z.string().trim().default(""),
  api: z.enum(["auto", "chat", "responses"], "Use auto, chat or responses.").default("auto"),
  effort: z
    .enum(EFFORTS, `Use one of ${EFFORTS.join(", ")}.`)
    .nullable()
    .default(null),
  contextTokens: z.int(CONTEXT_HINT).min(2048, CONTEXT_HINT).nullable().default(null),
});
export type ModelConfig = z.infer<typeof modelFieldsSchema>;

/** What may be shown and is stored in the clear. */
export type ModelSettings = Omit<ModelConfig, "apiKey">;

/** Fills in the provider and its address, drops what it has no use for, and demands what it needs. */
export function withProviderRules<Schema extends z.ZodType<ModelSettings>>(schema: Schema): Schema {
  return schema.overwrite(fitToProvider).superRefine(({ provider, baseUrl, region, project }, context) => {
    const { label, fields } = PROVIDERS[provider];
    const demand = (field: string, what: string): void =>
      context.addIssue({ code: "custom", path: [field], message: `${label} needs ${what}.` });
    if (fields.includes("region") && !region) demand("region", "a region");
    else if (!baseUrl) demand("baseUrl", "the endpoint's URL");
    if (fields.includes("project") && !project) demand("project", "a project ID");
  });
}

function fitToProvider<Settings extends ModelSettings>(given: Settings): Settings {
  // A field that is not valid has been reported, and may hold anything.
  if (!PROVIDER_NAMES.includes(given.provider) || typeof given.baseUrl !== "string") return given;
  const provider = given.provider === "other" ? providerAt(given.baseUrl) : given.provider;
  const { fields, speaksMessages } = PROVIDERS[provider];
  const baseUrl = given.baseUrl || defaultBaseUrl(provider, given.region);
  const cloudCredentials = fields.includes("cloudCredentials") && given.cloudCredentials;
  return {
    ...given,
    provider,
    // Anthropic's client adds the version itself.
    baseUrl: provider === "anthropic" ? baseUrl.replace(/\/v1(?=\?|$)/, "") : baseUrl,
    region: fields.includes("region") ? given.region : null,
    project: fields.includes("project") ? given.project : null,
    accessKeyId: fields.includes("accessKeyId") && !cloudCredentials ? given.accessKeyId : null,
    cloudCredentials,
    api: speaksMessages ? "auto" : given.api,
  };
}

export const modelConfigSchema = withProviderRules(modelFieldsSchema);

export function apiOf({ api, baseUrl }: ModelSettings): Api {
  if (api !== "auto") return api;
  return /(^|\.)api\.openai\.com$/.test(new URL(baseUrl).hostname) ? "responses" : "chat";
}

export const DEFAULT_CONTEXT_TOKENS = 128_000;
const OLLAMA_PORT = "11434";

/** No API states a model's context. The default is one that current models meet; an overflow corrects the rest. */
export function contextTokensOf({ contextTokens, baseUrl }: ModelConfig): number {
  return contextTokens ?? (new URL(baseUrl).port === OLLAMA_PORT ? 32_000 : DEFAULT_CONTEXT_TOKENS);
}
