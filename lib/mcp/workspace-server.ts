import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { toResult } from "@/lib/services/result";
import type { Caller } from "@/lib/services/use-case";
import { createServer, toolResult } from "./create-server";
import { fixFinding, publishFix } from "./fix-handlers";
import type { Handler } from "./handler";
import { addNode, closeNode, judgeNode, listNodes } from "./node-handlers";
import { conveneBraintrust, conveneJury, getPanel } from "./panel-handlers";
import { getPipelineRun, listPipelines, runPipeline } from "./pipeline-handlers";
import { publishReview } from "./publish-handler";
import { proveFinding, replayCase } from "./replay-handlers";
import { dispatchReviewers, finalizeReview, getReview, startReview } from "./review-handlers";
import type { ToolDefinition } from "./tool-parts";
import { TOOL_NAMES, TOOLS, type Arguments, type ToolName } from "./tools";

const HANDLERS: { [Name in ToolName]: Handler<Name> } = {
  start_ai_review: startReview,
  get_review: getReview,
  list_review_nodes: listNodes,
  add_review_node: addNode,
  confirm_review_node: judgeNode("confirm"),
  dispute_review_node: judgeNode("dispute"),
  dismiss_review_node: closeNode("dismiss"),
  resolve_review_node: closeNode("resolve"),
  finalize_review: finalizeReview,
  dispatch_reviewers: dispatchReviewers,
  publish_review_to_github: publishReview,
  convene_jury: conveneJury,
  convene_braintrust: conveneBraintrust,
  get_panel: getPanel,
  list_pipelines: listPipelines,
  run_pipeline: runPipeline,
  get_pipeline_run: getPipelineRun,
  replay_case: replayCase,
  prove_finding: proveFinding,
  fix_finding: fixFinding,
  publish_fix: publishFix,
};

/** Every tool, bound to one caller. Those beyond the token's scopes are listed too, so that a refusal can say why. */
export function workspaceServer(caller: Caller): McpServer {
  const server = createServer();
  function register<Name extends ToolName>(name: Name): void {
    const definition: ToolDefinition = TOOLS[name];
    // The SDK has parsed the arguments with this tool's own schema.
    server.registerTool(name, definition, async (args, { signal }) =>
      toolResult(await toResult(() => HANDLERS[name](caller, args as Arguments<Name>, signal))),
    );
  }
  TOOL_NAMES.forEach(register);
  return server;
}
