import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { ToolDefinition } from "@/lib/mcp/tool-parts";
import { TOOL_NAMES, TOOLS } from "@/lib/mcp/tools";
import { callServer, type Remote } from "./call-server";
import { BRAINTRUST_WITH_FILE, inlineFile } from "./transcript-file";

export function addServerTools(server: McpServer, remote: Remote): void {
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
