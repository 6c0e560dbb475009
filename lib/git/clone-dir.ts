import { createHash } from "node:crypto";
import path from "node:path";
import { homeDir } from "@/lib/config/home";

/** Where one repository is cached. Callers that may see different things, such as two workspaces, must give different keys. */
export function cloneDir(...key: string[]): string {
  const name = createHash("sha256").update(JSON.stringify(key).toLowerCase()).digest("hex").slice(0, 24);
  return path.join(homeDir(), "repositories", name);
}
