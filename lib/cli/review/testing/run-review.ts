import { onTestFinished, vi } from "vitest";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import type { Script } from "@/lib/sample/model/script";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { review, type ReviewOptions } from "../review";

const DEFAULTS = { level: "light", format: "json", failOn: "block", selection: "consensus" } as const;

/** Runs `review` at `light` against a scripted model, or with none. */
export function run(script: Script | null, options: Partial<ReviewOptions>, pull?: string) {
  return runWithModel(script, (signal) => review(pull, { ...DEFAULTS, fresh: true, ...options }, signal));
}

/** For several reviews on one model, which build on each other. */
export async function reviewer(script: Script, shared: Partial<ReviewOptions>) {
  vi.stubEnv("CI", "");
  const model = await useModel(script);
  return (options: Partial<ReviewOptions> = {}, pull?: string) =>
    capture(model, (signal) => review(pull, { ...DEFAULTS, ...shared, ...options }, signal));
}

/** Runs any command in this process, and gives what it printed and what the model was asked. */
export async function runWithModel(script: Script | null, command: (signal: AbortSignal) => Promise<number>) {
  return capture(await useModel(script), command);
}

async function useModel(script: Script | null) {
  const model = await startScriptedModel(script ?? panelScript());
  onTestFinished(() => model.close());
  vi.stubEnv("OPENAI_BASE_URL", script ? model.baseUrl : "");
  vi.stubEnv("OPENAI_MODEL", SCRIPTED_MODEL);
  return model;
}

async function capture(model: Awaited<ReturnType<typeof useModel>>, command: (signal: AbortSignal) => Promise<number>) {
  const before = model.requests.length;
  let stdout = "";
  let stderr = "";
  const spies = [
    vi.spyOn(process.stdout, "write").mockImplementation((text) => Boolean((stdout += String(text)))),
    vi.spyOn(process.stderr, "write").mockImplementation((text) => Boolean((stderr += String(text)))),
  ];
  try {
    const exitCode = await command(new AbortController().signal);
    return {
      exitCode,
      stdout,
      stderr,
      json: stdout.startsWith("{") ? JSON.parse(stdout) : null,
      requests: model.requests.slice(before),
      turns: model.requests.slice(before).map(readAgentTurn),
    };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
