import { onTestFinished } from "vitest";
import { modelConfigSchema } from "@/lib/model/config";
import { connectModel } from "@/lib/model/connect-model";
import type { Checkout } from "@/lib/ports/checkout";
import type { Host } from "@/lib/ports/host";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import type { Script } from "@/lib/sample/model/script";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { reviewInMemory } from "../review-in-memory";

/** Runs the whole engine on a real checkout, against a scripted model over HTTP. */
export async function scriptedReview(
  checkout: Checkout,
  script: Script,
  settings: object = {},
  modelConfig: object = {},
  host?: Host,
) {
  const server = await startScriptedModel(script);
  onTestFinished(() => server.close());
  const model = connectModel(async () =>
    modelConfigSchema.parse({ baseUrl: server.baseUrl, model: SCRIPTED_MODEL, ...modelConfig }),
  );
  const report = await reviewInMemory({
    settings: runSettingsSchema.parse({ level: "balanced", title: "A change", description: "", ...settings }),
    checkout,
    host,
    modelFor: () => model,
  });
  return { ...report, requests: server.requests, turns: server.requests.map(readAgentTurn) };
}
