import { setTimeout as sleep } from "node:timers/promises";
import { db } from "@/lib/db/client";

const PATIENCE_MS = 3000;

export function databaseAnswers(): Promise<boolean> {
  const answered = db().$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  );
  return Promise.race([answered, sleep(PATIENCE_MS, false, { ref: false })]);
}
