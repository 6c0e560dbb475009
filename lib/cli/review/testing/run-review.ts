import { onTestFinished, vi } from "vitest";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import type { Script } from "@/lib/sample/model/script";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { review, type ReviewOptions } from "../review";

/** Runs `review` at `light` against a scripted model, or with none. */
export function run(script: Script | null, options: Partial<ReviewOptions>, pull?: string) {
  return runWithModel(script, (signal) =>
    review(pull, { level: "light", format: "json", failOn: "block", selection: "consensus", ...options }, signal),
  );
}

/** Runs any command in this process, and gives what it printed and what the model was asked. */
export async function runWithModel(script: Script | null, command: (signal: AbortSignal) => Promise<number>) {
  const model = await startScriptedModel(script ?? panelScript());
  onTestFinished(() => model.close());
  vi.stubEnv("OPENAI_BASE_URL", script ? model.baseUrl : "");
  vi.stubEnv("OPENAI_MODEL", SCRIPTED_MODEL);
  let stdout = "";
  const spies = [
    vi.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((stdout += String(text)))),
    vi.spyOn(process.stderr, "write").mockReturnValue(true),
  ];
  try {
    const exitCode = await command(new AbortController().signal);
    return {
      exitCode,
      stdout,
      json: stdout.startsWith("{") ? JSON.parse(stdout) : null,
      requests: model.requests,
      turns: model.requests.map(readAgentTurn),
    };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
