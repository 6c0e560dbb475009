import { db } from "@/lib/db/client";

/** Runs `work` while Postgres answers each `event` with a deadlock. For example: `UPDATE OF title ON "PullRequest"`. */
export async function whileWritesDeadlock<Result>(event: string, work: () => Promise<Result>) {
  await db().$executeRaw`
    CREATE FUNCTION deadlock() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE deadlock_detected; END $$`;
  try {
    await db().$executeRawUnsafe(`CREATE TRIGGER deadlock BEFORE ${event} EXECUTE FUNCTION deadlock()`);
    return await work();
  } finally {
    await db().$executeRaw`DROP FUNCTION deadlock CASCADE`;
  }
}
