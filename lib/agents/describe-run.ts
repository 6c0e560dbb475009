import type { SandboxRun } from "@/lib/ports/sandbox";
import { untrusted } from "./prompts/untrusted";

const MAX_OUTPUT_CHARACTERS = 8_000;

/** A sandboxed command's run, for a model. Of long output it gets the start and the end. */
export function describeRun({ exitCode, limit, output }: Pick<SandboxRun, "exitCode" | "limit" | "output">): string {
  const half = MAX_OUTPUT_CHARACTERS / 2;
  const shown =
    output.length > MAX_OUTPUT_CHARACTERS ? `${output.slice(0, half)}\n… (cut) …\n${output.slice(-half)}` : output;
  return `${limit ? `The sandbox's limit on ${limit} ended it.` : `Exit code ${exitCode}.`}\n${untrusted("output", shown.toWellFormed())}`;
}
