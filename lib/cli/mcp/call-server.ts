import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CallToolResultSchema, type CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { IMPLEMENTATION } from "@/lib/mcp/create-server";
import { MAX_WAIT_SECONDS } from "@/lib/mcp/tool-parts";
import { httpFetch } from "@/lib/network/http-fetch";
import { NetworkError } from "@/lib/network/network-error";

const TIMEOUT_MS = (MAX_WAIT_SECONDS + 60) * 1000;
const refusalSchema = z.object({ error: z.object({ message: z.string() }) });

export interface Remote {
  url: string | undefined;
  token: string | undefined;
}

/** Each call has a connection of its own, so that a server which is down or restarts fails only that call. */
export async function callServer(
  remote: Remote,
  name: string,
  args: Record<string, unknown>,
  signal?: AbortSignal,
): Promise<CallToolResult> {
  const client = new Client(IMPLEMENTATION);
  try {
    await client.connect(transportTo(remote), { signal });
    return await client.request({ method: "tools/call", params: { name, arguments: args } }, CallToolResultSchema, {
      signal,
      timeout: TIMEOUT_MS,
    });
  } finally {
    await client.close();
  }
}

function transportTo({ url, token }: Remote): StreamableHTTPClientTransport {
  if (!url) throw new AppError("not_configured", "Set CONTROL_CENTER_URL to the address of your Control Center.");
  if (!token) throw new AppError("not_configured", "Set CONTROL_CENTER_TOKEN to a token from Settings → API tokens.");
  return new StreamableHTTPClientTransport(new URL("/api/mcp", url), {
    requestInit: { headers: { Authorization: `Bearer ${token}` } },
    fetch: fetchOrExplain,
  });
}

async function fetchOrExplain(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await httpFetch(url, init).catch((cause: unknown) => {
    if (cause instanceof NetworkError) throw cause;
    throw new AppError(
      "upstream",
      `Control Center did not answer at ${url}. Start it, or correct CONTROL_CENTER_URL.`,
      { cause },
    );
  });
  if (response.ok || init?.method !== "POST") return response;
  const refusal = refusalSchema.safeParse(await response.json().catch(() => null));
  throw new AppError(
    "upstream",
    refusal.data?.error.message ?? `${url} answered ${response.status}. Check CONTROL_CENTER_URL.`,
  );
}
