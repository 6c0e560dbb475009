import { DBOS } from "@dbos-inc/dbos-sdk";
import { cpSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { homeDir } from "@/lib/config/home";
import { closeDb, db } from "@/lib/db/client";
import { withConnection } from "@/lib/db/connect";
import { migrate, MIGRATIONS_FOLDER } from "@/lib/db/migrate";
import { databaseUrl } from "@/lib/db/url";
import type { Caller } from "@/lib/services/use-case";
import { createDatabase } from "./create-database";

/** Gives the running test a database that stood at this migration with its stored data, and was then brought up to date. */
export async function openStoredData(migration: string): Promise<Caller> {
  const { url } = await createDatabase(databaseUrl());
  const then = mkdtempSync(path.join(homeDir(), "migrations-"));
  for (const name of readdirSync(MIGRATIONS_FOLDER).filter((name) => name <= migration))
    cpSync(path.join(MIGRATIONS_FOLDER, name), path.join(then, name), { recursive: true });
  await migrate(url, then);
  await DBOS.migrate(url);
  const rows = readFileSync(path.join(import.meta.dirname, "stored-data", `${migration}.sql`), "utf8");
  // Foreign keys are off while it loads, since some tables refer to each other.
  await withConnection(url, (client) => client.query(`SET session_replication_role = replica; ${rows}`));
  await migrate(url);

  await closeDb();
  vi.stubEnv("DATABASE_URL", url);
  vi.stubEnv("CONTROL_CENTER_SECRET", "a-secret-for-tests-only-0123456789abcdef");
  onTestFinished(async () => {
    await closeDb();
    vi.unstubAllEnvs();
  });
  const { id, workspaceId, key, name } = await db().actor.findFirstOrThrow({ where: { kind: "person" } });
  return { workspaceId, userId: key, actorId: id, name, role: "admin" };
}
