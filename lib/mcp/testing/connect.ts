import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { FetchLike, Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";

/** The SDK's own client. */
export async function connect(transport: Transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  const attempt = async (name: string, args: object) => {
    const { isError, content, structuredContent } = (await client.callTool({
      name,
      arguments: { ...args },
    })) as CallToolResult;
    return {
      isError,
      structuredContent,
      text: content.map((part) => (part.type === "text" ? part.text : "")).join(""),
    };
  };
  return {
    client,
    attempt,
    /** Resolves to the structured result, and rejects with the text of a tool error. */
    async call(name: string, args: object) {
      const { isError, structuredContent, text } = await attempt(name, args);
      if (isError) throw new Error(text);
      // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the tests assert its shape
      return structuredContent as Record<string, any>;
    },
  };
}

export function connectOverHttp(serverUrl: string, token: string, fetch?: FetchLike) {
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  return connect(new StreamableHTTPClientTransport(new URL("/api/mcp", serverUrl), { requestInit, fetch }));
}
