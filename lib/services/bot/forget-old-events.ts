import { db } from "@/lib/db/client";
import { MAX_AGE_MS } from "./store-news";

/** Long after `MAX_AGE_MS`, so that nothing which is forgotten can be stored again. */
export async function forgetOldEvents(): Promise<void> {
  const old = { createdAt: { lt: new Date(Date.now() - 4 * MAX_AGE_MS) } };
  await db().botEvent.deleteMany({ where: old });
  await db().note.deleteMany({ where: old });
}
