import { existsSync, readFileSync } from "node:fs";
import { readFile, rename } from "node:fs/promises";
import path from "node:path";
import { AppError } from "@/lib/app-error";
import { env } from "@/lib/config/env";
import { homeDir } from "@/lib/config/home";
import { EmbeddedPostgres } from "@/lib/db/embedded-postgres";
import { DUMP, MANIFEST, manifestSchema, THIS_PLATFORM, withStagingFolder, type Manifest } from "./archive";
import { loadDump } from "./external-database";
import { runProgram } from "./run-program";

/** Never overwrites anything. Resolves to what to tell the person. */
export function restore(file: string, signal: AbortSignal): Promise<string> {
  const home = homeDir();
  const source = path.resolve(file);
  const url = env("DATABASE_URL");
  return withStagingFolder(async (staging) => {
    const manifest = await unpack(source, staging, signal);
    requireSameKind(manifest, url);
    requireRoom(home, staging);

    if (url) await loadDump(url, path.join(staging, DUMP), signal);
    else new EmbeddedPostgres(home).moveIn(path.join(staging, "postgres"));
    for (const name of ["secret", "sample"]) {
      const from = path.join(staging, name);
      const to = path.join(home, name);
      if (existsSync(from) && !existsSync(to)) await rename(from, to);
    }

    const next = manifest.holdsKey
      ? "Start Control Center."
      : "Start Control Center with the CONTROL_CENTER_SECRET that it had then.";
    return `Restored the backup that version ${manifest.version} made at ${manifest.createdAt}. ${next}`;
  });
}

async function unpack(source: string, folder: string, signal: AbortSignal): Promise<Manifest> {
  const refusal = `${source} is not a whole backup. Name a file that \`control-center backup\` wrote.`;
  await runProgram("tar", ["-xf", source, "--no-same-owner", "-C", folder], { failure: refusal, signal });
  try {
    return manifestSchema.parse(JSON.parse(await readFile(path.join(folder, MANIFEST), "utf8")));
  } catch (cause) {
    throw new AppError("invalid", refusal, { cause });
  }
}

function requireSameKind({ database, platform }: Manifest, url: string | undefined): void {
  if (database === "external") {
    if (!url)
      throw new AppError("invalid", "This backup is of an external database. Set DATABASE_URL to an empty one.");
  } else if (url) {
    throw new AppError("invalid", "This backup is of the embedded database. Unset DATABASE_URL to restore it.");
  } else if (platform !== THIS_PLATFORM) {
    throw new AppError("invalid", `This backup holds Postgres's files for ${platform}. Restore it on such a machine.`);
  }
}

function requireRoom(home: string, staging: string): void {
  const inBoth = (name: string): boolean => [home, staging].every((folder) => existsSync(path.join(folder, name)));
  const secretIn = (folder: string): string => readFileSync(path.join(folder, "secret"), "utf8").trim();
  if (inBoth("postgres") || (inBoth("secret") && secretIn(home) !== secretIn(staging))) {
    throw new AppError(
      "conflict",
      `${home} already holds an installation. Move it aside, or set CONTROL_CENTER_HOME to an empty folder.`,
    );
  }
}
