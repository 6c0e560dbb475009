import { readdirSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { fixtureRepo, temporaryDir } from "@/lib/git/testing/fixture-repo";
import { addLocalReview } from "./local-review";

test("a local review leaves no copy of the uncommitted work behind", async () => {
  const repo = fixtureRepo({ "a.js": "a();\n" });
  repo.write({ "a.js": "b();\n" });
  const scratch = temporaryDir();
  vi.stubEnv("TMPDIR", scratch);
  const server = new McpServer({ name: "server", version: "1" });
  addLocalReview(server);
  const client = new Client({ name: "client", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());

  const result = await client.callTool({ name: "review_local_changes", arguments: { repo_dir: repo.dir } });
  expect(result.structuredContent).toMatchObject({ files: [{ path: "a.js" }] });
  expect(readdirSync(scratch)).toEqual([]);
});
