import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { whileWritesDeadlock } from "@/lib/db/testing/while-writes-deadlock";
import { redact } from "@/lib/secrets/redact";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { serveMcp, REQUESTS_PER_MINUTE } from "./serve-http";
import { agentOf } from "./testing/agent-of";

const PING = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });

function post(token: string, body = PING) {
  const headers = {
    authorization: `bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  return serveMcp(new Request("http://127.0.0.1/api/mcp", { method: "POST", headers, body }));
}

test("a token is stored as a hash, shows its last use, and is redacted wherever it turns up", async () => {
  const { caller } = await seedWorkspace();
  const { secret } = await invoke(caller, "createApiToken", { name: " CI ", scopes: ["publish"] });
  expect(await invoke(caller, "listApiTokens", {})).toMatchObject([
    { name: "CI", scopes: ["read", "publish"], lastUsedAt: null },
  ]);
  expect((await post(secret)).status).toBe(200);
  expect(await invoke(caller, "listApiTokens", {})).toMatchObject([{ lastUsedAt: expect.any(String) }]);

  const stored = [await db().apiToken.findMany(), await db().event.findMany(), await redact(`Bearer ${secret}`)];
  expect(JSON.stringify(stored)).not.toContain(secret.slice(8));
  await expect(invoke(caller, "createApiToken", { name: "ci", scopes: [] })).rejects.toThrow("already");
});

test("a person manages their own tokens, and an admin everyone's", async () => {
  const { workspace, caller: admin } = await seedWorkspace();
  const { caller: viewer } = await seedMember(workspace.id, "viewer");
  await expect(invoke(viewer, "createApiToken", { name: "More", scopes: ["review"] })).rejects.toThrow("cannot give");
  const admins = await invoke(admin, "createApiToken", { name: "Admin's", scopes: [] });
  const viewers = await invoke(viewer, "createApiToken", { name: "Viewer's", scopes: [] });

  expect(await invoke(viewer, "listApiTokens", {})).toMatchObject([{ id: viewers.id, owner: null }]);
  await expect(invoke(viewer, "revokeApiToken", { tokenId: admins.id })).rejects.toMatchObject({ code: "not_found" });
  await invoke(admin, "revokeApiToken", { tokenId: viewers.id });
  expect((await post(viewers.secret)).status).toBe(401);
  expect((await post(admins.secret)).status).toBe(200);
});

test("a token follows its person's role, and does not come back when they rejoin", async () => {
  const { workspace, pull } = await startReviewHarness();
  const { caller } = await seedMember(workspace.id);
  const { call, token } = await agentOf(caller);
  const where = { workspaceId: workspace.id, userId: caller.userId };

  await db().member.updateMany({ where, data: { role: "viewer" } });
  await expect(call("start_ai_review", { repo_full_name: "acme/shop", pr_number: pull.ref.number })).rejects.toThrow(
    "Your role (viewer)",
  );
  await db().member.deleteMany({ where });
  await db().member.create({ data: { ...where, role: "member" } });
  expect((await post(token.secret)).status).toBe(401);
});

test("a database that fails is no reason to call a token revoked", async () => {
  const { secret } = await invoke((await seedWorkspace()).caller, "createApiToken", { name: "CI", scopes: [] });
  expect((await whileWritesDeadlock('UPDATE ON "ApiToken"', () => post(secret))).status).toBe(503);
  expect((await post(secret)).status).toBe(200);
});

test("an oversized body and a flood are refused, and one token's flood stops no other", async () => {
  const { secret } = await invoke((await seedWorkspace()).caller, "createApiToken", { name: "CI", scopes: [] });
  expect((await post(secret, PING.padEnd(1024 * 1024 + 1))).status).toBe(413);

  for (let sent = 0; sent < REQUESTS_PER_MINUTE; sent++) expect((await post("mistyped")).status).toBe(401);
  const refused = await post("mistyped");
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await post(secret)).status).toBe(200);
});
