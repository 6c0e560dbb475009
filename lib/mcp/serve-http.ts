import { createHash } from "node:crypto";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { bearerToken, callerOfToken } from "@/lib/auth/token-caller";
import { perMinute } from "@/lib/http/per-minute";
import { toResult } from "@/lib/services/result";
import { workspaceServer } from "./workspace-server";

export const REQUESTS_PER_MINUTE = 300;
const MAX_BODY_BYTES = 1024 * 1024;
const SERVER_ERROR = -32000;

const NO_TOKEN = 'Send an API token as "Authorization: Bearer <token>". Create one in Settings → API tokens.';
const BAD_TOKEN =
  "This API token is not valid: it was revoked or mistyped, or its owner left the workspace. Create one in Settings → API tokens.";

/** Limits requests by the token that they present, valid or not. */
const requests = perMinute(REQUESTS_PER_MINUTE);

function refusal(status: number, message: string, headers?: HeadersInit): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code: SERVER_ERROR, message } }, { status, headers });
}

/** Stateless: each request is authenticated by its token and gets a server of its own. Cookies are ignored. */
export async function serveMcp(request: Request): Promise<Response> {
  if (Number(request.headers.get("content-length")) > MAX_BODY_BYTES)
    return refusal(413, "A request has at most 1 MB.");
  const token = bearerToken(request.headers);
  const wait = await requests.take(createHash("sha256").update(token).digest("base64"));
  if (wait > 0) {
    const message = `A token may send ${REQUESTS_PER_MINUTE} requests a minute. Try again in ${wait} s.`;
    return refusal(429, message, { "Retry-After": String(wait) });
  }
  const checked = await toResult(() => callerOfToken(token));
  if (!checked.ok) return refusal(checked.error.code === "unauthenticated" ? 401 : 503, checked.error.message);
  const caller = checked.data;
  if (!caller)
    return refusal(401, token ? BAD_TOKEN : NO_TOKEN, { "WWW-Authenticate": 'Bearer realm="control-center"' });

  const server = workspaceServer(caller);
  const transport = new WebStandardStreamableHTTPServerTransport({ maxRequestBodySize: MAX_BODY_BYTES });
  await server.connect(transport);
  request.signal.addEventListener("abort", () => void server.close());
  return transport.handleRequest(request);
}
