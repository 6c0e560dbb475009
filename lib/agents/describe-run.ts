import type { SandboxRun } from "@/lib/ports/sandbox";
import { clipMiddle } from "./prompts/clip";
import { untrusted } from "./prompts/untrusted";

const MAX_OUTPUT_CHARACTERS = 8_000;

/** A sandboxed command's run, for a model. Of long output it gets the start and the end. */
export function describeRun({ exitCode, limit, output }: Pick<SandboxRun, "exitCode" | "limit" | "output">): string {
  const shown = clipMiddle(output, MAX_OUTPUT_CHARACTERS);
  return `${limit ? `The sandbox's limit on ${limit} ended it.` : `Exit code ${exitCode}.`}\n${untrusted("output", shown.toWellFormed())}`;
}
