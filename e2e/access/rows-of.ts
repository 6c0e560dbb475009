import { db } from "@/lib/db/client";

/** What moves by itself, or just because someone looked. */
const BOOKKEEPING = ["nextSyncAt", "syncedAt", "etag", "lastRequest", "updatedAt", "reportedAt"];
const SELF_KEPT_TABLES = [
  // Filled from GitHub when a viewer opens a pull request.
  "PullConversation",
  "ConversationDigest",
  // Notes of changes to other tables, which the worker clears seconds later.
  "DueCheck",
  "DueThreads",
];

/** Every row, of any table, that leads to the workspace through its ids. New tables need no mention here. */
export async function rowsOf(workspaceId: string) {
  const tables = await db().$queryRaw<{ name: string; columns: string[] }[]>`
    SELECT table_name::text AS name, array_agg(column_name::text) AS columns FROM information_schema.columns
    WHERE table_schema = current_schema() AND data_type = 'text' AND column_name ~ '^id$|Id$'
      AND table_name::text <> ALL(${SELF_KEPT_TABLES}::text[]) GROUP BY 1`;
  const query = tables
    .map(({ name, columns }) => {
      const linked = columns.map((column) => `"${column}" = ANY($1::text[])`).join(" OR ");
      return `SELECT '${name}' AS name, to_jsonb(t) - $2::text[] AS row FROM "${name}" t WHERE ${linked}`;
    })
    .join(" UNION ALL ");

  const ids = new Set([workspaceId]);
  for (;;) {
    const known = ids.size;
    const rows = await db().$queryRawUnsafe<{ name: string; row: { id?: string } }[]>(query, [...ids], BOOKKEEPING);
    for (const { row } of rows) if (row.id) ids.add(row.id);
    if (ids.size === known) return rows.map((row) => JSON.stringify(row)).sort();
  }
}
