/** What is known of each provider. The browser reads this too, so it imports nothing. */

export const PROVIDER_NAMES = [
  "openai",
  "anthropic",
  "gemini",
  "azure",
  "bedrock",
  "vertex",
  "openrouter",
  "ollama",
  "other",
] as const;
export type Provider = (typeof PROVIDER_NAMES)[number];

export type ProviderField = "baseUrl" | "region" | "project" | "accessKeyId" | "apiKey" | "cloudCredentials";

/** A saved key is used only while all of these stay as they were. */
export const KEY_DESTINATION = ["provider", "baseUrl", "region", "project", "accessKeyId"] as const;

export interface ProviderFacts {
  label: string;
  /** The default address. Null where a person gives it, or where it follows from the region. */
  baseUrl: string | null;
  /** What a person is asked for, in order, beside the model. */
  fields: readonly ProviderField[];
  /** What `apiKey`, a connection's one secret, holds. */
  keyLabel: string;
  /** A key is required, unless `cloudCredentials` stands in for it. */
  needsKey: boolean;
  /** It is spoken to through Anthropic's Messages API, so the `api` setting does not apply. */
  speaksMessages: boolean;
  /** Without a list, a person names the model. */
  listsModels: boolean;
}

export const OPENAI_BASE_URL = "https://api.openai.com/v1";
export const ANTHROPIC_BASE_URL = "https://api.anthropic.com";

const USUAL = {
  baseUrl: null,
  fields: ["apiKey"],
  keyLabel: "API key",
  needsKey: true,
  speaksMessages: false,
  listsModels: true,
} as const;

export const PROVIDERS: Record<Provider, ProviderFacts> = {
  openai: { ...USUAL, label: "OpenAI", baseUrl: OPENAI_BASE_URL },
  anthropic: { ...USUAL, label: "Anthropic", baseUrl: ANTHROPIC_BASE_URL, speaksMessages: true },
  gemini: { ...USUAL, label: "Google Gemini", baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai" },
  azure: { ...USUAL, label: "Azure OpenAI", fields: ["baseUrl", "apiKey"] },
  bedrock: {
    ...USUAL,
    label: "Amazon Bedrock",
    fields: ["region", "cloudCredentials", "accessKeyId", "apiKey"],
    keyLabel: "Bedrock API key or secret access key",
    speaksMessages: true,
    listsModels: false,
  },
  vertex: {
    ...USUAL,
    label: "Google Vertex AI",
    fields: ["region", "project", "cloudCredentials", "apiKey"],
    keyLabel: "Service account key (JSON)",
    speaksMessages: true,
    listsModels: false,
  },
  openrouter: { ...USUAL, label: "OpenRouter", baseUrl: "https://openrouter.ai/api/v1" },
  ollama: { ...USUAL, label: "Ollama", baseUrl: "http://localhost:11434/v1", fields: ["baseUrl"], needsKey: false },
  other: { ...USUAL, label: "Other (OpenAI-compatible)", fields: ["baseUrl", "apiKey"], needsKey: false },
};

const HOSTS: [Provider, RegExp][] = [
  ["openai", /(^|\.)api\.openai\.com$/],
  ["anthropic", /^api\.anthropic\.com$/],
  ["gemini", /^generativelanguage\.googleapis\.com$/],
  ["azure", /\.openai\.azure\.com$/],
  ["openrouter", /(^|\.)openrouter\.ai$/],
  ["ollama", /:11434$/],
];

/** Never Bedrock or Vertex: given only as an address, they are reached through their OpenAI-compatible APIs. */
export function providerAt(baseUrl: string): Provider {
  const host = URL.parse(baseUrl)?.host ?? "";
  return HOSTS.find(([, pattern]) => pattern.test(host))?.[0] ?? "other";
}

/** Empty where the provider has none. */
export function defaultBaseUrl(provider: Provider, region: string | null): string {
  if (provider === "bedrock" && region) return `https://bedrock-runtime.${region}.amazonaws.com`;
  if (provider !== "vertex" || !region) return PROVIDERS[provider].baseUrl ?? "";
  if (region === "global") return "https://aiplatform.googleapis.com/v1";
  return ["us", "eu"].includes(region)
    ? `https://aiplatform.${region}.rep.googleapis.com/v1`
    : `https://${region}-aiplatform.googleapis.com/v1`;
}
