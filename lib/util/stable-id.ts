import { createHash } from "node:crypto";

/** The same id for the same parts, so that work repeated after a crash lands on what it wrote before. */
export function stableId(...parts: (string | number)[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
}
