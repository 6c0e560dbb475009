import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Contender } from "@/lib/eval/review-case";
import { modelConfigSchema, type ModelConfig } from "@/lib/model/config";
import { modelConfigFromEnvironment } from "@/lib/model/from-environment";
import { resolveModel } from "@/lib/model/list-models";
import { ANTHROPIC_BASE_URL, OPENAI_BASE_URL } from "@/lib/model/providers";
import { LEVELS, type Level } from "@/lib/review/levels";

type Environment = Record<string, string | undefined>;
type Spec = Map<string, string>;

export interface NamedModel {
  /** Holds no secret. Stored results are found by it. */
  name: string;
  config: ModelConfig;
}

type Setup = NamedModel & Contender;

const MODEL_KEYS = ["model", "effort", "base-url", "key-env", "api", "context-tokens"];
const BASELINE = "baseline";

/** With no specs, returns the single set-up that the environment describes. */
export async function readSetups(specs: string[], defaultLevel: Level, env: Environment): Promise<Setup[]> {
  if (specs.length > 2) throw new AppError("invalid", "At most two set-ups are compared. Give --setup once or twice.");
  const setups: Setup[] = [];
  for (const text of specs.length > 0 ? specs : [""]) {
    const spec = parseSpec("--setup", text, [BASELINE, "level", ...MODEL_KEYS]);
    const level = z.enum(LEVELS).safeParse(spec.get("level")?.toLowerCase() ?? defaultLevel).data;
    if (!level) throw new AppError("invalid", `--setup: level must be one of ${LEVELS.join(", ")}.`);
    const model = await modelOf("--setup", spec, env);
    const reviewer = spec.has(BASELINE) ? BASELINE : "engine";
    const name = `${reviewer === BASELINE ? `${BASELINE},` : ""}level=${level},${model.name}`;
    if (setups.some((other) => other.name === name)) {
      throw new AppError("invalid", `Both set-ups are ${name}. Make them differ, or give one.`);
    }
    setups.push({ ...model, name, reviewer, level });
  }
  return setups;
}

export async function readJudge(spec: string, env: Environment): Promise<NamedModel> {
  return modelOf("--judge", parseSpec("--judge", spec, MODEL_KEYS), env);
}

/** Its messages never quote the spec, where a key may have been pasted. */
function parseSpec(option: string, text: string, keys: string[]): Spec {
  const spec: Spec = new Map();
  const parts = text.split(",").filter((part) => part.trim() !== "");
  for (const [index, part] of parts.entries()) {
    const [typed = "", ...rest] = part.split("=");
    const key = typed.trim().toLowerCase().replace("_", "-");
    const value = rest.join("=").trim();
    if (!keys.includes(key) || (key === BASELINE) !== (value === "")) {
      const forms = keys.map((each) => (each === BASELINE ? each : `${each}=…`)).join(", ");
      throw new AppError("invalid", `${option}: part ${index + 1} is not understood. Use any of ${forms}`);
    }
    if (spec.has(key)) throw new AppError("invalid", `${option}: ${key} is given twice. Keep one.`);
    spec.set(key, value);
  }
  return spec;
}

async function modelOf(option: string, spec: Spec, env: Environment): Promise<NamedModel> {
  const ambient = modelConfigFromEnvironment(env);
  if (!ambient && !spec.has("base-url") && !spec.has("key-env")) {
    throw new AppError(
      "not_configured",
      `No model is set. Set OPENAI_API_KEY, ANTHROPIC_API_KEY or OPENAI_BASE_URL, or give ${option} a base-url or key-env.`,
    );
  }
  const ambientUrl = ambient?.baseUrl ?? OPENAI_BASE_URL;
  const { baseUrl } = parseConfig(option, { baseUrl: spec.get("base-url") ?? ambientUrl });
  const elsewhere = baseUrl !== ambientUrl;
  // The environment's settings, above all its key, apply only to the environment's endpoint.
  const inherited = elsewhere ? null : ambient;
  const contextTokens = spec.get("context-tokens");
  const config = await resolveModel(
    parseConfig(option, {
      ...inherited,
      baseUrl,
      cloudCredentials: inherited?.cloudCredentials && !spec.has("key-env"),
      apiKey: keyOf(option, spec, env, elsewhere && baseUrl) ?? inherited?.apiKey,
      model: spec.get("model") ?? inherited?.model,
      api: spec.get("api")?.toLowerCase() ?? inherited?.api,
      effort: spec.get("effort")?.toLowerCase() ?? inherited?.effort,
      contextTokens: contextTokens ? Number(contextTokens.replaceAll("_", "")) : inherited?.contextTokens,
    }),
  );
  const { origin, pathname } = new URL(baseUrl);
  const name = [
    `model=${config.model}`,
    config.effort && `effort=${config.effort}`,
    config.api !== "auto" && `api=${config.api}`,
    config.contextTokens && `context-tokens=${config.contextTokens}`,
    elsewhere && `base-url=${origin}${pathname}`,
  ];
  return { name: name.filter(Boolean).join(","), config };
}

function keyOf(option: string, spec: Spec, env: Environment, elsewhere: string | false): string | undefined {
  const variable = spec.get("key-env");
  if (variable === undefined) return undefined;
  // Anthropic's key may go to Anthropic, so that Claude can be compared with the model of OPENAI_*.
  const isAnthropics =
    variable === "ANTHROPIC_API_KEY" && elsewhere !== (env.ANTHROPIC_BASE_URL?.trim() || ANTHROPIC_BASE_URL);
  if (elsewhere && (variable === "OPENAI_API_KEY" || isAnthropics)) {
    throw new AppError(
      "invalid",
      `${option}: ${variable} goes only to the environment's endpoint. Put this endpoint's key in a variable of its own.`,
    );
  }
  const key = env[variable]?.trim();
  if (key) return key;
  throw new AppError("not_configured", `${option}: key-env names no variable that is set. Give its name, not the key.`);
}

function parseConfig(option: string, fields: Partial<Record<keyof ModelConfig, unknown>>): ModelConfig {
  const parsed = modelConfigSchema.safeParse(fields);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => {
    const key = String(path[0]).replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    return `${key === "api-key" ? "the key" : key} is not valid. ${message}`;
  });
  throw new AppError("invalid", `${option}: ${problems.join(" ")}`);
}
