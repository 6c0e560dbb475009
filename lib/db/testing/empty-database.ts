import { inject } from "vitest";
import { db } from "@/lib/db/client";
import { createDatabase } from "./create-database";

// A process keeps one database, so that its connections and Prisma's compiled queries serve file after file. No two
// files have it at once, so a worker that one starts never takes the workflows that another enqueued.
const shared = globalThis as { controlCenterTestDatabase?: string };
const { url, template } = inject("postgres");
process.env.DATABASE_URL = shared.controlCenterTestDatabase ??= (await createDatabase(url, template)).url;

await db().$executeRaw`
  DO $$
  DECLARE name text;
  BEGIN
    -- Turns foreign keys off, so the order does not matter. TRUNCATE would make every table's files anew.
    SET LOCAL session_replication_role = replica;
    FOR name IN
      SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
      WHERE schemaname IN ('public', 'dbos') AND tablename NOT ILIKE '%migration%'
    LOOP
      EXECUTE 'DELETE FROM ' || name;
    END LOOP;
  END $$`;
