import { existsSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { AppError, messageOf } from "@/lib/app-error";
import { env } from "@/lib/config/env";
import { homeDir } from "@/lib/config/home";
import { EmbeddedPostgres } from "@/lib/db/embedded-postgres";
import release from "@/package.json";
import { DUMP, MANIFEST, THIS_PLATFORM, withStagingFolder, type Manifest } from "./archive";
import { dumpDatabase } from "./external-database";
import { runProgram } from "./run-program";

/** Writes a tar file, which appears whole or not at all. Resolves to what to tell the person. */
export async function backup(file: string, signal: AbortSignal): Promise<string> {
  const home = homeDir();
  const target = path.resolve(file);
  const url = env("DATABASE_URL");
  if (existsSync(target)) throw new AppError("conflict", `${target} exists. Name a new file, such as backup.tar.`);
  const kept = ["secret", "sample"].filter((name) => existsSync(path.join(home, name)));
  const manifest: Manifest = {
    version: release.version,
    createdAt: new Date().toISOString(),
    database: url ? "external" : "embedded",
    platform: THIS_PLATFORM,
    holdsKey: kept.includes("secret") && !env("CONTROL_CENTER_SECRET"),
  };

  const draft = `${target}.${process.pid}.partial`;
  await writeFile(draft, "", { mode: 0o600, flag: "wx" }).catch((cause: unknown) => {
    throw new AppError(
      "invalid",
      `Cannot write to ${path.dirname(target)} (${messageOf(cause)}). Name another folder.`,
    );
  });
  try {
    await withStagingFolder(async (staging) => {
      // tar takes a file that was cut between two members for a whole one. The manifest comes last, and proves it whole.
      function pack(fromHome: string[], staged: string[]): Promise<void> {
        const entries = [...fromHome.flatMap((name) => ["-C", home, name]), "-C", staging, ...staged, MANIFEST];
        const args = ["-cf", draft, "--exclude=postmaster.pid", ...entries];
        return runProgram("tar", args, { failure: "The backup failed.", signal });
      }
      await writeFile(path.join(staging, MANIFEST), JSON.stringify(manifest));
      if (!url) return new EmbeddedPostgres(home).whileStopped(() => pack([...kept, "postgres"], []));
      await dumpDatabase(url, path.join(staging, DUMP), signal);
      await pack(kept, [DUMP]);
    });
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }

  const key = manifest.holdsKey
    ? "It holds the key to the saved credentials, so keep it private."
    : "CONTROL_CENTER_SECRET is not in it: keep that too, or saved credentials must be entered again.";
  return `Backed up the ${manifest.database} database to ${target}. ${key}`;
}
