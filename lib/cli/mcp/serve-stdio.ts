import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { env } from "@/lib/config/env";
import { createServer } from "@/lib/mcp/create-server";
import { addLocalPanels } from "./local-panels";
import { addLocalReview } from "./local-review";
import { addServerTools } from "./server-tools";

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
