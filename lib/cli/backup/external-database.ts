import pg from "pg";
import { AppError } from "@/lib/app-error";
import { withConnection } from "@/lib/db/connect";
import { hasMigrationHistory } from "@/lib/db/migrate";
import { runProgram } from "./run-program";

/** Prisma's and node-postgres's own, which libpq refuses. */
const FOREIGN_PARAMETERS = /(?<=[?&])(schema|uselibpqcompat|connection_limit|pool_timeout|pgbouncer)=[^&]*&?/g;

/** Any user of the machine can read a command line, so the password goes by the environment. */
function runClient(program: string, url: string, args: string[], signal: AbortSignal): Promise<void> {
  const { password } = new pg.Client({ connectionString: url });
  const database = url
    .replace(/^(\w+:\/\/[^:/]*):[^/]*@/, "$1@")
    .replace(FOREIGN_PARAMETERS, "")
    .replace("sslmode=no-verify", "sslmode=require");
  return runProgram(program, ["--no-password", `--dbname=${database}`, ...args], {
    failure: `This needs a working ${program}, no older than the Postgres server.`,
    signal,
    env: password ? { PGPASSWORD: password } : {},
  });
}

export async function dumpDatabase(url: string, file: string, signal: AbortSignal): Promise<void> {
  if (!(await withConnection(url, hasMigrationHistory))) {
    throw new AppError(
      "not_found",
      "The database holds no Control Center data. Set DATABASE_URL as the server has it.",
    );
  }
  await runClient("pg_dump", url, ["--format=custom", `--file=${file}`], signal);
}

/** All of it or nothing, and only into a database without tables. */
export async function loadDump(url: string, file: string, signal: AbortSignal): Promise<void> {
  const { rowCount } = await withConnection(url, (client) =>
    client.query("SELECT FROM pg_tables WHERE schemaname IN (current_schema(), 'dbos') LIMIT 1"),
  );
  if (rowCount) {
    throw new AppError("conflict", "The database already has tables. Create an empty one, and set DATABASE_URL to it.");
  }
  const flags = ["--single-transaction", "--no-owner", "--no-privileges", "--no-comments"];
  await runClient("pg_restore", url, [...flags, file], signal);
}
