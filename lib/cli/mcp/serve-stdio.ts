import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { env } from "@/lib/config/env";
import { createServer } from "@/lib/mcp/create-server";
import type { ToolDefinition } from "@/lib/mcp/tool-parts";
import { TOOL_NAMES, TOOLS } from "@/lib/mcp/tools";
import { callServer, type Remote } from "./call-server";
import { addLocalPanels } from "./local-panels";
import { addLocalReview } from "./local-review";
import { BRAINTRUST_WITH_FILE, inlineFile } from "./transcript-file";

/** Serves until the client closes stdin. Only the protocol may be written to stdout. */
export async function serveStdio(): Promise<void> {
  const server = createServer();
  addLocalReview(server);
  const url = env("CONTROL_CENTER_URL");
  const token = env("CONTROL_CENTER_TOKEN");
  const left = new AbortController();
  if (url || token) addServerTools(server, { url, token });
  else addLocalPanels(server, left.signal);
  // Closing aborts the running calls, so that no tokens are spent for a client that has left.
  process.stdin.once("end", () => {
    left.abort();
    void server.close();
  });
  await server.connect(new StdioServerTransport());
}

function addServerTools(server: McpServer, remote: Remote): void {
  for (const name of TOOL_NAMES.filter((each) => each !== "convene_braintrust")) {
    const definition: ToolDefinition = TOOLS[name];
    server.registerTool(name, definition, (args, { signal }) => callServer(remote, name, args, signal));
  }
  server.registerTool("convene_braintrust", BRAINTRUST_WITH_FILE, async (given, { signal }) => {
    const { args, notes } = await inlineFile(given);
    const result = await callServer(remote, "convene_braintrust", args, signal);
    return { ...result, content: [...result.content, ...notes.map((text) => ({ type: "text" as const, text }))] };
  });
}
