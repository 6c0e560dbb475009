import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import { readTranscriptFile } from "@/lib/cli/panels/braintrust";
import { openRepository, runPanelLocally, panelResultJson, type PanelResult } from "@/lib/cli/panels/run-locally";
import { openLocalCheckout } from "@/lib/git/local-checkout";
import { toolResult, type Json } from "@/lib/mcp/create-server";
import { braintrustOptionsOf, PANEL_TOOLS } from "@/lib/mcp/panel-tools";
import { runBraintrust } from "@/lib/panels/braintrust";
import { runJury, planSubject } from "@/lib/panels/jury";
import { transcriptOfChat } from "@/lib/panels/transcripts/read-transcript";
import { WHOLE_CHANGE } from "@/lib/review/panels/jury-subject";
import type { PanelReport } from "@/lib/review/panels/panel";
import { BRAINTRUST_WITH_FILE } from "./transcript-file";

const repo_dir = z.string().optional().describe("The absolute path of a git repository that the panel can read.");

const JURY = {
  description:
    "Have three jurors vote, each alone, on a Markdown plan, or without one on the commits and uncommitted work of repo_dir. INCOMPLETE is never a pass. It spends model tokens, and changes nothing.",
  inputSchema: PANEL_TOOLS.convene_jury.inputSchema.pick({ wait_seconds: true }).extend({
    plan: z.string().optional().describe("The whole plan."),
    repo_dir,
    base: z.string().optional().describe("The branch that the work started from."),
  }),
};
const BRAINTRUST = {
  description: BRAINTRUST_WITH_FILE.description.replace(" Needs the review scope.", ""),
  inputSchema: BRAINTRUST_WITH_FILE.inputSchema
    .omit({ conversation_id: true, repo_full_name: true })
    .extend({ repo_dir }),
};

/** Without a server, panels run in this process and are kept until it exits. `signal` cancels them all. */
export function addLocalPanels(server: McpServer, signal: AbortSignal): void {
  const panels = new Map<string, Promise<Json>>();

  async function standing(id: string, seconds: number): Promise<CallToolResult> {
    const panel = panels.get(id);
    if (!panel)
      throw new AppError("not_found", "There is no such panel. One that sat here is gone once this process has ended.");
    const data = await Promise.race([panel, sleep(seconds * 1000, { status: "running" }, { ref: false })]);
    return toolResult({ ok: true, data: { panel_id: id, ...data } });
  }

  function follow(result: Promise<PanelResult<PanelReport>>, seconds: number): Promise<CallToolResult> {
    const id = randomUUID();
    const ended = result.then(
      (done) => ({ status: "finished", ...panelResultJson(done) }),
      (error: unknown) => ({ status: "failed", problem: messageOf(error) }),
    );
    panels.set(id, ended);
    return standing(id, seconds);
  }

  server.registerTool("convene_jury", JURY, async ({ plan, repo_dir: repoDir, base, wait_seconds }) => {
    if (plan === undefined && repoDir === undefined) throw new AppError("invalid", "Give plan, or repo_dir.");
    const subject = plan === undefined ? WHOLE_CHANGE : await planSubject(plan);
    const source = await (plan === undefined && repoDir
      ? openLocalCheckout({ repoDir, base })
      : openRepository(repoDir));
    return follow(
      runPanelLocally(source, { signal }, (context) => runJury(subject, context)),
      wait_seconds,
    );
  });

  server.registerTool(
    "convene_braintrust",
    BRAINTRUST,
    async ({ file, messages, is_document, repo_dir: repoDir, wait_seconds, ...choices }) => {
      if ((file === undefined) === (messages === undefined))
        throw new AppError("invalid", "Give either file, or messages.");
      const read = file === undefined ? await transcriptOfChat("messages", messages) : await readTranscriptFile(file);
      const transcript = { ...read, forked: read.forked && !is_document };
      const options = braintrustOptionsOf(choices);
      const result = runPanelLocally(await openRepository(repoDir), { signal }, (context) =>
        runBraintrust(transcript, options, context),
      );
      return follow(result, wait_seconds);
    },
  );

  server.registerTool("get_panel", PANEL_TOOLS.get_panel, ({ panel_id, wait_seconds }) =>
    standing(panel_id, wait_seconds),
  );
}
