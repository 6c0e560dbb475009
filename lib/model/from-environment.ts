import { AppError } from "@/lib/app-error";
import { modelConfigSchema, type ModelConfig } from "./config";
import { OPENAI_BASE_URL, type Provider } from "./providers";

type Environment = Record<string, string | undefined>;
type Variables = Partial<Record<keyof ModelConfig, string>>;

/** Setting it is the choice to sign in with this machine's AWS or Google credentials. */
const CLOUD = "CONTROL_CENTER_CLAUDE_CLOUD";

const OPENAI = {
  baseUrl: "OPENAI_BASE_URL",
  apiKey: "OPENAI_API_KEY",
  model: "OPENAI_MODEL",
  api: "OPENAI_API",
  effort: "OPENAI_REASONING_EFFORT",
  contextTokens: "OPENAI_CONTEXT_TOKENS",
};
const CLAUDE = { model: "ANTHROPIC_MODEL", effort: "ANTHROPIC_EFFORT", contextTokens: "ANTHROPIC_CONTEXT_TOKENS" };
const ANTHROPIC = { ...CLAUDE, baseUrl: "ANTHROPIC_BASE_URL", apiKey: "ANTHROPIC_API_KEY" };
const BEDROCK = {
  ...CLAUDE,
  baseUrl: "ANTHROPIC_BEDROCK_BASE_URL",
  apiKey: "AWS_BEARER_TOKEN_BEDROCK",
  region: "AWS_REGION",
};
const VERTEX = {
  ...CLAUDE,
  baseUrl: "ANTHROPIC_VERTEX_BASE_URL",
  region: "CLOUD_ML_REGION",
  project: "ANTHROPIC_VERTEX_PROJECT_ID",
};

/** The variables that set up a provider, for messages that say what to change. */
export function variablesOf(provider: Provider): Variables & Record<"baseUrl" | "model" | "contextTokens", string> {
  if (provider === "anthropic") return ANTHROPIC;
  if (provider === "bedrock") return BEDROCK;
  return provider === "vertex" ? VERTEX : OPENAI;
}

/** Whether or not it is a valid one. */
export function hasModelInEnvironment(env: Environment): boolean {
  return [OPENAI.apiKey, OPENAI.baseUrl, CLOUD, ANTHROPIC.apiKey, ANTHROPIC.baseUrl].some((name) => read(env, name));
}

/** Null when the environment names no model. OpenAI's variables win, then a cloud, then Anthropic's. */
export function modelConfigFromEnvironment(env: Environment): ModelConfig | null {
  if (!hasModelInEnvironment(env)) return null;
  if (read(env, OPENAI.apiKey) || read(env, OPENAI.baseUrl)) return parse(env, OPENAI, { baseUrl: OPENAI_BASE_URL });
  const cloud = read(env, CLOUD)?.toLowerCase();
  if (!cloud) return parse(env, ANTHROPIC, { provider: "anthropic" });
  if (cloud !== "bedrock" && cloud !== "vertex") {
    throw new AppError("invalid", `${CLOUD} is not valid. Use bedrock or vertex.`);
  }
  const variables = variablesOf(cloud);
  return parse(env, variables, { provider: cloud, cloudCredentials: !read(env, variables.apiKey) });
}

/** A blank variable counts as unset. */
function read(env: Environment, name: string | undefined): string | undefined {
  return (name && env[name]?.trim()) || undefined;
}

function parse(env: Environment, variables: Variables, defaults: Partial<ModelConfig>): ModelConfig {
  const field = (name: keyof ModelConfig): string | undefined => read(env, variables[name]);
  const contextTokens = field("contextTokens");
  const parsed = modelConfigSchema.safeParse({
    ...defaults,
    baseUrl: field("baseUrl") ?? defaults.baseUrl,
    apiKey: field("apiKey"),
    region: field("region"),
    project: field("project"),
    model: field("model"),
    api: field("api")?.toLowerCase(),
    effort: field("effort")?.toLowerCase(),
    contextTokens: contextTokens && Number(contextTokens.replace(/[_,]/g, "")),
  });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => {
    const name = path[0] as keyof ModelConfig;
    return `${variables[name]} is not ${field(name) ? "valid" : "set"}. ${message}`;
  });
  throw new AppError("invalid", problems.join(" "));
}
