import type { FailureCode, Result } from "@/lib/services/result";

const STATUS: Record<FailureCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  not_configured: 409,
  too_large: 413,
  internal: 500,
  upstream: 502,
};

export function respond(result: Result<unknown>): Response {
  const status = result.ok ? 200 : STATUS[result.error.code];
  // The rest of a body that is too large stays unread, so the connection can carry no further request.
  const headers = { "Cache-Control": "no-store", ...(status === STATUS.too_large && { Connection: "close" }) };
  return Response.json(result, { status, headers });
}
