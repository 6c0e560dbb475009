import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AppError, messageOf } from "@/lib/app-error";
import { MAX_SARIF_BYTES, parseSarif, sarifTooLarge, type LintRun } from "@/lib/checks/sarif/parse-sarif";
import type { OpenSandbox } from "@/lib/ports/sandbox";

export async function readSarif(file: string): Promise<LintRun[]> {
  const unreadable = (error: unknown): never => {
    throw new AppError("invalid", `${file} cannot be read: ${messageOf(error)}`);
  };
  if ((await stat(file).catch(unreadable)).size > MAX_SARIF_BYTES) throw sarifTooLarge(file);
  return parseSarif(file, new TextDecoder().decode(await readFile(file).catch(unreadable)));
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
  await mkdir(dirname(join(folder, name)), { recursive: true });
  await writeFile(join(folder, name), bytes);
}
