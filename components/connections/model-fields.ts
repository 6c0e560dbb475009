import type { Input } from "@/components/data/types";
import type { ModelSettings } from "@/lib/model/config";
import { defaultBaseUrl, PROVIDERS, type Provider, type ProviderField } from "@/lib/model/providers";
import { parseTokenCount } from "./token-count";

/** The model form, as typed. */
export interface ModelFields extends Pick<ModelSettings, "provider" | "cloudCredentials" | "api" | "effort"> {
  /** Empty for the provider's own. */
  baseUrl: string;
  region: string;
  project: string;
  accessKeyId: string;
  apiKey: string;
  /** `none` also when the saved key is another provider's. */
  savedKey: "none" | "keep" | "forget";
  /** Null until a person names a model. The endpoint's default is used meanwhile. */
  model: string | null;
  context: string;
}

export interface ModelFieldsProps {
  fields: ModelFields;
  onChange(change: Partial<ModelFields>): void;
}

/** What the form holds once a provider is chosen. Nothing carries over from another, least of all a key. */
export function fieldsFor(provider: Provider, current: ModelSettings | null, hasSavedKey: boolean): ModelFields {
  const own = current?.provider === provider ? current : null;
  const usualUrl = defaultBaseUrl(provider, own?.region ?? null);
  const baseUrl = own?.baseUrl ?? usualUrl;
  return {
    provider,
    baseUrl: baseUrl === usualUrl && !PROVIDERS[provider].fields.includes("baseUrl") ? "" : baseUrl,
    region: own?.region ?? "",
    project: own?.project ?? "",
    accessKeyId: own?.accessKeyId ?? "",
    cloudCredentials: own?.cloudCredentials ?? false,
    apiKey: "",
    savedKey: own && hasSavedKey ? "keep" : "none",
    model: own?.model || null,
    api: own?.api ?? "auto",
    effort: own?.effort ?? null,
    context: `${own?.contextTokens ?? ""}`,
  };
}

export function isAsked(field: ProviderField, { provider, cloudCredentials, savedKey }: ModelFields): boolean {
  if (cloudCredentials && (field === "apiKey" || field === "accessKeyId")) return false;
  // An Ollama behind a proxy can have been saved with a key.
  return PROVIDERS[provider].fields.includes(field) || (field === "apiKey" && savedKey !== "none");
}

/** A key that the form no longer shows is neither sent nor kept. */
export function draftOf(fields: ModelFields): Input<"saveModelConnection"> {
  const { savedKey, context, model, ...settings } = fields;
  return {
    ...settings,
    accessKeyId: isAsked("accessKeyId", fields) ? fields.accessKeyId : "",
    apiKey: isAsked("apiKey", fields) ? fields.apiKey : "",
    keepKey: isAsked("apiKey", fields) && savedKey === "keep",
    model: model ?? "",
    contextTokens: parseTokenCount(context),
  };
}
