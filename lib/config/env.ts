import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { parseEndpoint } from "@/lib/network/endpoint";
import { providerLimitsSchema } from "./provider-limits";

const text = z.string().optional();
const httpUrl = z.url({ protocol: /^https?$/, error: "must be a URL that begins with http:// or https://" });
const PORT_RULE = "must be a number from 1 to 65535";
const POLL_RULE = "must be a number of seconds from 1 to 86400";

const count = z.coerce.number("must be a whole number").int("must be a whole number").min(1, "must be 1 or more");

const variables = {
  OPENAI_API_KEY: text,
  OPENAI_BASE_URL: httpUrl.optional(),
  OPENAI_MODEL: text,
  GH_TOKEN: text,
  GITHUB_TOKEN: text,
  GITHUB_API_URL: httpUrl.optional(),
  GITHUB_CLIENT_ID: text,
  GITHUB_CLIENT_SECRET: text,
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgresql://user:password@host:5432/database")
    .optional(),
  HOST: z.string().default("127.0.0.1"),
  PORT: z.coerce.number(PORT_RULE).int(PORT_RULE).min(1, PORT_RULE).max(65535, PORT_RULE).default(3000),
  CONTROL_CENTER_HOME: text,
  CONTROL_CENTER_URL: httpUrl
    .pipe(z.string().refine((url) => new URL(url).pathname === "/", "must have no path: use a host name of its own"))
    .transform((url) => new URL(url).origin)
    .optional(),
  CONTROL_CENTER_TOKEN: z
    .string()
    .regex(/^\w+$/, "must be a token from Settings → API tokens, and nothing else")
    .optional(),
  CONTROL_CENTER_SECRET: z.string().min(16, "must have at least 16 characters; try `openssl rand -hex 32`").optional(),
  CONTROL_CENTER_METRICS_TOKEN: z
    .string()
    .regex(/^\S{16,}$/, "must have at least 16 characters and no space; try `openssl rand -hex 32`")
    .optional(),
  CONTROL_CENTER_REQUESTS_PER_MINUTE: count.default(12_000),
  CONTROL_CENTER_POLL_SECONDS: z.coerce.number(POLL_RULE).min(1, POLL_RULE).max(86_400, POLL_RULE).default(60),
  CONTROL_CENTER_PUSH_QUIET_SECONDS: count.max(86_400, "must be at most 86400").default(30),
  CONTROL_CENTER_TAKEOVER_SECONDS: count.min(5, "must be 5 or more").max(86_400, "must be at most 86400").default(120),
  CONTROL_CENTER_RETENTION_DAYS: count.max(36_500, "must be at most 36500").optional(),
  CONTROL_CENTER_AGENT_TURNS: count.optional(),
  CONTROL_CENTER_AGENT_SECONDS: count.max(86_400, "must be at most 86400").optional(),
  CONTROL_CENTER_CONCURRENCY: count.optional(),
  CONTROL_CENTER_WORKER_REVIEWS: count.max(10_000, "must be at most 10000").default(8),
  CONTROL_CENTER_WORKSPACE_REVIEWS: count.max(10_000, "must be at most 10000").default(32),
  CONTROL_CENTER_PROVIDER_REQUESTS: providerLimitsSchema,
  CONTROL_CENTER_SANDBOX_SECONDS: count.max(86_400, "must be at most 86400").default(300),
  CONTROL_CENTER_SANDBOX_SETUP_SECONDS: count.max(86_400, "must be at most 86400").default(900),
  CONTROL_CENTER_SANDBOX_CONCURRENCY: count.default(2),
  CONTROL_CENTER_SANDBOX_MEMORY_MB: count.default(4096),
  CONTROL_CENTER_SANDBOX_PROCESSES: count.default(1024),
  CONTROL_CENTER_SANDBOX_DISK_MB: count.default(4096),
  CONTROL_CENTER_SANDBOX_OUTPUT_MB: count.max(256, "must be at most 256").default(4),
  CONTROL_CENTER_SANDBOX_CACHE_MB: count.default(10_240),
  CONTROL_CENTER_SANDBOX_SETUP_ENV: z
    .string()
    .regex(/^[\w\s,]*$/, "must list the names of variables, such as HTTPS_PROXY,NPM_CONFIG_REGISTRY")
    .transform((names): string[] => names.match(/\w+/g) ?? [])
    .default([]),
  CONTROL_CENTER_SANDBOX_SETUP_HOSTS: z
    .string()
    .transform((hosts): string[] => hosts.match(/[^\s,]+/g) ?? [])
    .refine(
      // A range such as 10.0.0.0/8 would be read as one host and a path.
      (hosts) => hosts.every((host) => parseEndpoint(host) && (host.includes("://") || !host.includes("/"))),
      "must list hosts with their ports, or URLs, such as npm.example.com:443,http://10.0.0.5:8081",
    )
    .transform((hosts) => hosts.flatMap((host) => parseEndpoint(host) ?? []))
    .default([]),
  CONTROL_CENTER_SANDBOX_TOOLS: z
    .string()
    .regex(/^\/[^:]*(:\/[^:]*)*$/, "must list absolute paths, such as /opt/go:/opt/java")
    .transform((folders) => folders.split(":"))
    .default([]),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent"))
    .default("info"),
};

export const VARIABLE_NAMES = Object.keys(variables) as (keyof Env)[];

export type Env = { [Name in keyof typeof variables]: z.output<(typeof variables)[Name]> };
const schemas: { [Name in keyof Env]: z.ZodType<Env[Name]> } = variables;

/** Reads one variable, so that a command is not stopped by a bad value that it has no use for. Blank means unset. */
export function env<Name extends keyof Env>(name: Name): Env[Name] {
  const parsed = schemas[name].safeParse(process.env[name]?.trim() || undefined);
  if (!parsed.success) throw new AppError("invalid", `${name} ${parsed.error.issues[0]?.message}.`);
  return parsed.data;
}
