import type pg from "pg";
import { AppError } from "@/lib/app-error";

/** Our tables go in the current schema, and the queue's in a schema of its own. */
const LACKING = `
  SELECT quote_ident(current_user) AS role, quote_ident(current_database()) AS database
  WHERE (has_schema_privilege(current_schema(), 'CREATE')
    AND (has_database_privilege(current_database(), 'CREATE') OR to_regnamespace('dbos') IS NOT NULL)) IS NOT TRUE`;

export async function assertMayMigrate(client: pg.Client): Promise<void> {
  const [lacking] = (await client.query<{ role: string; database: string }>(LACKING)).rows;
  if (!lacking) return;
  throw new AppError(
    "not_configured",
    `The Postgres user ${lacking.role} may not create tables and schemas. As an administrator, run: ALTER DATABASE ${lacking.database} OWNER TO ${lacking.role};`,
  );
}
