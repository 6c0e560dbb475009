import { readFileSync } from "node:fs";
import { packagePath } from "@/lib/config/package-path";

/** The ids that the build gave to the server actions, by their names. */
export function serverActions(): Record<string, string> {
  const { node } = JSON.parse(
    readFileSync(packagePath("dist/web/.next/server/server-reference-manifest.json"), "utf8"),
  );
  return Object.fromEntries(Object.keys(node).map((id) => [node[id].exportedName, id]));
}
