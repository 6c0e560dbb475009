import { Anthropic, type BaseAnthropic, type ClientOptions } from "@anthropic-ai/sdk/client";
import { httpFetch } from "@/lib/network/http-fetch";
import { ModelError } from "@/lib/ports/model";
import type { ModelConfig } from "./config";
import { PROVIDERS } from "./providers";

export type ClaudeClient = BaseAnthropic & { messages: Pick<Anthropic["messages"], "stream"> };

/**
 * The provider's SDK, cut off from its own retries and from this machine: each option that it would otherwise take
 * from the environment is given. It searches for credentials only under `cloudCredentials`.
 */
export async function claudeClient(config: ModelConfig, silenceMs: number): Promise<ClaudeClient> {
  const client = await providerClient(config, silenceMs);
  // Set afterwards, because the constructor mixes ANTHROPIC_CUSTOM_HEADERS into this option.
  const { _options: options } = client as unknown as { _options: ClientOptions };
  options.defaultHeaders = config.provider === "anthropic" && !config.apiKey ? { Authorization: null } : {};
  return client;
}

async function providerClient(config: ModelConfig, silenceMs: number): Promise<ClaudeClient> {
  const { provider, region, project, accessKeyId, cloudCredentials } = config;
  const url = new URL(config.baseUrl);
  const options = {
    baseURL: url.origin + url.pathname,
    defaultQuery: Object.fromEntries(url.searchParams),
    logLevel: "off",
    openTelemetry: false,
    maxRetries: 0,
    timeout: silenceMs,
    streamIdleTimeout: silenceMs,
    fetch: httpFetch,
  } as const;
  // Without a key the client would search for one. `claudeClient` removes the header.
  if (provider === "anthropic") return new Anthropic({ ...options, apiKey: config.apiKey ?? "none", webhookKey: null });

  const key = cloudCredentials ? null : config.apiKey;
  if (!key && !cloudCredentials) {
    const { label, keyLabel } = PROVIDERS[provider];
    throw new ModelError("auth", `${label} needs credentials. Enter the ${keyLabel} under Settings → Connections.`);
  }
  if (provider === "vertex") {
    const { AnthropicVertex } = await import("@anthropic-ai/vertex-sdk");
    const { googleClient } = await import("./google-client");
    return new AnthropicVertex({ ...options, region, projectId: project, authClient: await googleClient(key) });
  }
  const { AnthropicBedrock } = await import("@anthropic-ai/bedrock-sdk");
  // An undefined `apiKey` would be read from the environment.
  const bedrock = { ...options, awsRegion: region ?? "", apiKey: null };
  if (!key) return new AnthropicBedrock(bedrock);
  return accessKeyId
    ? new AnthropicBedrock({ ...bedrock, awsAccessKey: accessKeyId, awsSecretKey: key })
    : new AnthropicBedrock({ ...bedrock, apiKey: key });
}
