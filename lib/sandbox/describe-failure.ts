import { stripVTControlCharacters } from "node:util";
import type { SandboxRun } from "@/lib/ports/sandbox";
import { MAX_COLLECTED_MB, type Limit } from "./limits";

const TAIL_CHARACTERS = 1_500;

export const HOW_TO_ADD_A_TOOL = "Install it on the server, or name its folder in CONTROL_CENTER_SANDBOX_TOOLS.";

const PASSED: Record<Limit, string> = {
  time: "time (CONTROL_CENTER_SANDBOX_SECONDS, or CONTROL_CENTER_SANDBOX_SETUP_SECONDS for setup)",
  memory: "memory (CONTROL_CENTER_SANDBOX_MEMORY_MB)",
  processes: "processes (CONTROL_CENTER_SANDBOX_PROCESSES)",
  disk: "files (CONTROL_CENTER_SANDBOX_DISK_MB)",
  output: `output (CONTROL_CENTER_SANDBOX_OUTPUT_MB, and ${MAX_COLLECTED_MB} MB of files that come back)`,
};

/** Completes "The command …". */
export function describeFailure({ exitCode, limit, output }: Omit<SandboxRun, "files">): string {
  const ending = limit ? `passed the sandbox's limit on ${PASSED[limit]}.` : `exited with code ${exitCode}.`;
  return `${ending}${outputTail(output)}`;
}

/** A sentence to append, fit to store and to print. Empty when there was no output. */
export function outputTail(output: string): string {
  const plain = stripVTControlCharacters(output).replace(/[^\P{Cc}\n\t]/gu, "");
  const tail = plain
    .trim()
    .slice(-TAIL_CHARACTERS)
    .replace(/\p{Cs}/gu, "");
  return tail && ` Its output ended:\n${tail}`;
}
