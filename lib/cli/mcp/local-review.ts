import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { allowanceOf, modelFromEnvironment } from "@/lib/cli/allowance";
import { describeProgress } from "@/lib/cli/review/progress";
import type { ProgressEvent } from "@/lib/engine/memory-store";
import { reviewInMemory } from "@/lib/engine/review-in-memory";
import { openLocalCheckout } from "@/lib/git/local-checkout";
import { toolResult, type Json } from "@/lib/mcp/create-server";
import { level } from "@/lib/mcp/tools";
import { DEFAULT_GATES } from "@/lib/review/axes/axis";
import { DEFAULT_LEVEL } from "@/lib/review/levels";
import { jsonReport } from "@/lib/review/report/json-report";
import { runSettingsSchema } from "@/lib/review/run-settings";

const inputSchema = z.strictObject({
  repo_dir: z.string().min(1).describe("The absolute path of the git repository."),
  base: z
    .string()
    .optional()
    .describe("The branch that the work started from. Leave out for its upstream, else the default branch."),
  level,
});

const DEFINITION = {
  description:
    "Review the commits and uncommitted work of a local repository against its merge base, with a panel of AI agents. It can take minutes, spends model tokens, and changes nothing. If incomplete is true, part of the change was not read or checked.",
  inputSchema,
  annotations: { readOnlyHint: true },
};

export function addLocalReview(server: McpServer): void {
  server.registerTool("review_local_changes", DEFINITION, async (args, { signal, _meta, sendNotification }) => {
    let progress = 0;
    function onProgress(event: ProgressEvent): void {
      if (_meta?.progressToken === undefined) return;
      const params = { progressToken: _meta.progressToken, progress: ++progress, message: describeProgress(event) };
      // A client that has left cannot be told.
      sendNotification({ method: "notifications/progress", params }).catch(() => undefined);
    }
    return toolResult({ ok: true, data: await reviewLocally(args, signal, onProgress) });
  });
}

async function reviewLocally(
  args: z.infer<typeof inputSchema>,
  signal: AbortSignal,
  onProgress: (event: ProgressEvent) => void,
): Promise<Json> {
  const { checkout, title, description, close } = await openLocalCheckout({ repoDir: args.repo_dir, base: args.base });
  try {
    const model = modelFromEnvironment();
    const settings = runSettingsSchema.parse({
      title,
      description,
      ...(await allowanceOf({}, model)),
      gates: DEFAULT_GATES,
      level: args.level ?? DEFAULT_LEVEL,
      levelWasChosen: args.level !== undefined,
    });
    return jsonReport(await reviewInMemory({ settings, checkout, modelFor: () => model, signal, onProgress }));
  } finally {
    await close();
  }
}
