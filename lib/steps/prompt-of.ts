import { untrusted } from "@/lib/agents/prompts/untrusted";
import { fill } from "@/lib/review/pipelines/template";
import type { RunStepContext } from "./step";

/** The step's prompt, filled in; empty if it has none. A ticket and a step's output may be anyone's words, and are fenced. */
export async function promptOf({ step, settings, store }: RunStepContext): Promise<string> {
  if (!step.prompt) return "";
  const ends = await store.stepEnds();
  return fill(step.prompt, ({ of, name }) => {
    const value = (of === "step" ? (ends[name]?.text ?? ends[name]?.output) : settings.inputs[name]) ?? "";
    return of === "step" || name === "ticket" ? untrusted(name, value) : value;
  });
}
