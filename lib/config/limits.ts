import { limitsSchema, type Limits } from "@/lib/review/run-settings";
import { env } from "./env";

export function limitsFromEnvironment(): Limits {
  return limitsSchema.parse({
    agentTurns: env("CONTROL_CENTER_AGENT_TURNS"),
    agentSeconds: env("CONTROL_CENTER_AGENT_SECONDS"),
    concurrency: env("CONTROL_CENTER_CONCURRENCY"),
  });
}
