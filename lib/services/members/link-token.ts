import { createHash } from "node:crypto";

/** Only this is stored, so that a copy of the database lets nobody in. */
export function hashOfToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
