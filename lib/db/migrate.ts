import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type pg from "pg";
import { AppError, messageOf } from "@/lib/app-error";
import { packagePath } from "@/lib/config/package-path";
import { withConnection } from "./connect";
import { assertMayMigrate } from "./privileges";

export const MIGRATIONS_FOLDER = packagePath("prisma", "migrations");

// The lock and the table are those of `prisma migrate`, whose native engine we do without.
const PRISMA_LOCK = 72707369;
const HISTORY_TABLE = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

function readMigrations(folder: string): Migration[] {
  return readdirSync(folder)
    .filter((name) => /^\d/.test(name))
    .sort()
    .map((name) => {
      // Git may check the file out with either line ending; the checksum must not depend on which.
      const sql = readFileSync(path.join(folder, name, "migration.sql"), "utf8").replaceAll("\r\n", "\n");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

export async function hasMigrationHistory(client: pg.Client): Promise<boolean> {
  return (await client.query("SELECT WHERE to_regclass('_prisma_migrations') IS NOT NULL")).rowCount === 1;
}

/** Writes nothing. Refuses a database that another version wrote. */
export async function pendingMigrations(client: pg.Client, folder: string = MIGRATIONS_FOLDER): Promise<Migration[]> {
  const migrations = readMigrations(folder);
  if (!(await hasMigrationHistory(client))) return migrations;
  const { rows: applied } = await client.query<Omit<Migration, "sql">>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL",
  );

  const newer = applied.find((row) => migrations.every(({ name }) => name < row.name));
  if (newer) {
    throw new AppError(
      "conflict",
      `The database was written by a newer release of Control Center: it has the migration ${newer.name}. Nothing was changed. Install that release again, or restore a backup from before the upgrade.`,
    );
  }
  const foreign = applied.find((row) => !migrations.some((it) => it.name === row.name && it.checksum === row.checksum));
  if (foreign) {
    throw new AppError(
      "conflict",
      `The database has the migration ${foreign.name}, which this version lacks or has in another form. Run the version that wrote the database, or use an empty one.`,
    );
  }

  return migrations.filter(({ name }) => !applied.some((row) => row.name === name));
}

/** Applies each pending migration in a transaction of its own, and resolves to their names. Safe to run twice at once. */
export function migrate(url: string, folder: string = MIGRATIONS_FOLDER): Promise<string[]> {
  return withConnection(url, async (client) => {
    await assertMayMigrate(client);
    await client.query("SELECT pg_advisory_lock($1)", [PRISMA_LOCK]);
    await client.query(HISTORY_TABLE);
    const pending = await pendingMigrations(client, folder);
    for (const { name, sql, checksum } of pending) {
      await client.query("BEGIN");
      await client.query(sql).catch((cause: unknown) => {
        throw new AppError("conflict", `The migration ${name} failed and was undone: ${messageOf(cause)}`, { cause });
      });
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksum, name],
      );
      await client.query("COMMIT");
    }
    return pending.map(({ name }) => name);
  });
}
