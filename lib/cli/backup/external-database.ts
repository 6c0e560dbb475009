import pg from "pg";
import { AppError } from "@/lib/app-error";
import { withConnection } from "@/lib/db/connect";
import { runProgram } from "./run-program";

/** Any user of the machine can read a command line, so the password goes by the environment. */
function runClient(program: string, url: string, args: string[]): Promise<void> {
  const { password } = new pg.Client({ connectionString: url });
  return runProgram(
    program,
    ["--no-password", `--dbname=${url.replace(/^(\w+:\/\/[^:/]*):[^/]*@/, "$1@")}`, ...args],
    `This needs a working ${program}, no older than the Postgres server.`,
    password ? { PGPASSWORD: password } : {},
  );
}

export function dumpDatabase(url: string, file: string): Promise<void> {
  return runClient("pg_dump", url, ["--format=custom", `--file=${file}`]);
}

/** All of it or nothing, and only into a database without tables. */
export async function loadDump(url: string, file: string): Promise<void> {
  const { rowCount } = await withConnection(url, (client) =>
    client.query("SELECT FROM pg_tables WHERE schemaname IN (current_schema(), 'dbos') LIMIT 1"),
  );
  if (rowCount) {
    throw new AppError("conflict", "The database already has tables. Create an empty one, and set DATABASE_URL to it.");
  }
  await runClient("pg_restore", url, ["--single-transaction", "--no-owner", "--no-privileges", "--no-comments", file]);
}
