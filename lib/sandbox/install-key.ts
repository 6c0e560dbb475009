import { statSync } from "node:fs";
import type { Checkout } from "@/lib/ports/checkout";
import type { Install } from "@/lib/ports/sandbox";
import type { HostView } from "./host-view";

const TOOLS = ["node", "npm", "python3", "go"];

/** All that decides what an install leaves. */
export async function installKey(checkout: Checkout, { command, files }: Install, view: HostView): Promise<string[]> {
  const contents = files
    ? await Promise.all(files.toSorted().map(async (path) => `${path} ${await checkout.contentId(path, "base")}`))
    : [checkout.commits.mergeBaseSha];
  // A tool that is upgraded in place keeps its path.
  const tools = view.path.split(":").flatMap((folder) =>
    TOOLS.flatMap((tool) => {
      const stats = statSync(/* turbopackIgnore: true */ `${folder}/${tool}`, { throwIfNoEntry: false });
      return stats ? `${tool} ${stats.size} ${stats.mtimeMs}` : [];
    }),
  );
  return [...contents, command, view.path, process.version, ...tools];
}
