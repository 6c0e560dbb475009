import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AppError } from "@/lib/app-error";
import { MAX_SARIF_BYTES, parseSarif, type LintRun } from "@/lib/checks/sarif/parse-sarif";
import { readText } from "@/lib/cli/read-text";
import type { OpenSandbox } from "@/lib/ports/sandbox";

export async function readSarif(file: string): Promise<LintRun[]> {
  return parseSarif(file, await readText(file, MAX_SARIF_BYTES / 1024 / 1024));
}

/** @param repository tells one repository's cached dependencies from another's */
export function sandboxIf(allowed: boolean | undefined, repository: string): OpenSandbox {
  return async () => {
    if (!allowed)
      throw new AppError(
        "not_configured",
        "The sandbox is off. Pass --sandbox to run the repository's commands in it.",
      );
    return (await import("@/lib/sandbox/open-sandbox")).openSandbox({ cacheKey: repository });
  };
}

export async function writeArtifact(folder: string, name: string, bytes: Uint8Array): Promise<void> {
  // What the steps keep for themselves.
  if (name.startsWith("state/")) return;
  await mkdir(dirname(join(folder, name)), { recursive: true });
  await writeFile(join(folder, name), bytes);
}
