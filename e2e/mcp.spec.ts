import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ProgressNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { localUrl } from "@/lib/config/addresses";
import { packagePath } from "@/lib/config/package-path";
import { FixtureRepo } from "@/lib/git/testing/fixture-repo";
import { connect, connectOverHttp } from "@/lib/mcp/testing/connect";
import { TOOL_NAMES } from "@/lib/mcp/tools";
import { SCRIPTED_MODEL } from "@/lib/sample/model/server";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { AFTER, BEFORE, DOUBLE_CHARGE, test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

const REFUND = "The refund is never logged";

async function connectOverStdio(env: Record<string, string>) {
  const args = [packagePath("dist", "node", "cli.js"), "mcp"];
  const agent = await connect(new StdioClientTransport({ command: process.execPath, args, env }));
  // The client reports here any line of stdout that is not the protocol.
  const strayOutput: Error[] = [];
  agent.client.onerror = (error) => strayOutput.push(error);
  return { ...agent, strayOutput };
}

test("with a token from Settings, a client goes from start to publish, until it is revoked", async ({
  page,
  workspace,
  shop,
}) => {
  test.slow();
  await page.goto(`${workspace.url}/settings/tokens`);
  await page.getByRole("button", { name: "New token" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("Editor");
  await dialog.getByRole("checkbox", { name: /^publish/ }).check();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Create token" }).click();
  const token = await dialog.getByRole("figure", { name: "Token", exact: true }).locator("pre").innerText();
  await dialog.getByRole("radio", { name: "Cursor" }).click();
  const snippet = await dialog
    .getByRole("figure", { name: /cursor/ })
    .locator("pre")
    .innerText();
  expect(JSON.parse(snippet).mcpServers["control-center"]).toEqual({
    url: `${localUrl()}/api/mcp`,
    headers: { Authorization: `Bearer ${token}` },
  });
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Done" }).click();

  const { call, client } = await connectOverHttp(localUrl(), token);
  const { space_id, url } = await call("start_ai_review", {
    repo_full_name: "acme/shop",
    pr_number: shop.pull.ref.number,
  });
  expect(await call("get_review", { space_id, wait_seconds: 50 })).toMatchObject({
    status: "awaiting_approval",
    verdict: "block",
    incomplete: false,
    findings: [{ title: DOUBLE_CHARGE, status: "consensus-ready" }],
  });
  const { node_id } = await call("add_review_node", {
    space_id,
    ...addFinding(REFUND, { file_path: "pay.js", original_code: "refund(fee);" }).arguments,
  });
  await expect(call("dismiss_review_node", { space_id, node_id })).rejects.toThrow('lacks the "triage" scope');
  await page.goto(url);
  await page.getByText(REFUND, { exact: true }).first().click();
  await expect(page.getByText("Filed by Editor (outside agent of test-admin)")).toBeVisible();

  expect(await call("publish_review_to_github", { space_id })).toMatchObject({
    status: "published",
    held_back_node_ids: [node_id],
  });
  expect(await call("publish_review_to_github", { space_id })).toMatchObject({ status: "already_published" });
  expect(await shop.pull.reviews()).toMatchObject([{ event: "REQUEST_CHANGES", comments: [{ line: 2 }] }]);

  await page.goto(`${workspace.url}/settings/tokens`);
  await expect(page.getByText("last used")).toBeVisible();
  expect(await page.content()).not.toContain(token);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Revoke Editor" }).click();
  await page.getByRole("button", { name: "Revoke token" }).click();
  await expect(page.getByText("No tokens yet.")).toBeVisible();
  await expect(call("get_review", { space_id })).rejects.toThrow("revoked");
  await client.close();
});

test("over stdio, the command reaches the server's tools and explains a refusal", async ({ workspace, shop }) => {
  const { id, secret } = await workspace.invoke("createApiToken", { name: "Editor", scopes: ["review", "publish"] });
  const { call, client, strayOutput } = await connectOverStdio({
    CONTROL_CENTER_URL: localUrl(),
    CONTROL_CENTER_TOKEN: secret,
  });
  expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual(
    ["review_local_changes", ...TOOL_NAMES].sort(),
  );

  const address = { repo_full_name: "acme/shop", pr_number: shop.pull.ref.number };
  const { space_id } = await call("start_ai_review", { ...address, level: "light" });
  expect(await call("get_review", { ...address, wait_seconds: 50 })).toMatchObject({ space_id, verdict: "block" });
  await call("publish_review_to_github", { space_id, selection: "all_open" });
  expect(await shop.pull.reviews()).toMatchObject([{ event: "REQUEST_CHANGES", comments: [{ line: 2 }] }]);

  await workspace.invoke("revokeApiToken", { tokenId: id });
  await expect(call("get_review", { space_id })).rejects.toThrow(/^This API token is not valid/);
  expect(strayOutput).toEqual([]);
  await client.close();
});

test("over stdio with no server, an agent has its uncommitted work reviewed", async ({ shop }, testInfo) => {
  const repo = new FixtureRepo(testInfo.outputPath());
  repo.git("init", "--quiet", "--template=", "--initial-branch=main");
  repo.commit(BEFORE, "Start");
  repo.write(AFTER);
  const { call, client, strayOutput } = await connectOverStdio({
    OPENAI_BASE_URL: shop.model.baseUrl,
    OPENAI_MODEL: SCRIPTED_MODEL,
  });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    "review_local_changes",
    "convene_jury",
    "convene_braintrust",
    "get_panel",
  ]);

  await expect(call("review_local_changes", { repo_dir: repo.dir, base: "absent" })).rejects.toThrow("absent");
  const progress: unknown[] = [];
  // With `onprogress`, the client reports as an error any notice that it reads in one chunk with the result.
  client.setNotificationHandler(ProgressNotificationSchema, ({ params }) => void progress.push(params.message));
  const { structuredContent } = await client.callTool({
    name: "review_local_changes",
    arguments: { repo_dir: repo.dir, base: "main" },
    _meta: { progressToken: "local" },
  });
  expect(structuredContent).toMatchObject({
    version: 1,
    verdict: "block",
    findings: [{ title: DOUBLE_CHARGE, start_line: 2 }],
  });
  expect(progress).toContain(`engineer filed P0: ${DOUBLE_CHARGE}`);
  expect(strayOutput).toEqual([]);
  await client.close();
});
