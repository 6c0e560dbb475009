import { seedMember } from "@/lib/db/testing/seed-workspace";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { startScriptedModel, type ScriptedModel } from "@/lib/sample/model/server";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { test as base, expect, expectAccessible, signIn } from "./support/test";

const test = base.extend<{ model: ScriptedModel; largePull: string }>({
  model: async ({ workspace }, use) => {
    const ping = { calls: [{ name: "ping", arguments: { word: "ready" } }] };
    const model = await startScriptedModel(
      (request) => (request.tools.includes("ping") ? ping : panelScript()(request)),
      {
        models: ["scripted", "scripted-mini"],
      },
    );
    await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, contextTokens: 32_000 });
    await use(model);
    await model.close();
  },
  largePull: async ({ workspace, model: _connected }, use) => {
    const standIn = await startTemporaryStandIn();
    const rules = { "AGENTS.md": "Money is in cents.\n", ".control-center.yml": "\nlevel: heavy\n" };
    const repo = await standIn.createRepository({ owner: "acme", name: "shop", files: rules });
    const files = Array.from({ length: 120 }, (_, file) => [`f${file}.js`, `call(${file}, "a fee");\n`.repeat(40)]);
    await repo.openPull({ title: "Many calls", files: Object.fromEntries(files) });
    const secret = await standIn.addUser("reviewer");
    await workspace.invoke("saveGitHubConnection", { address: standIn.apiUrl, kind: "token", secret });
    await workspace.invoke("addToInbox", { reference: "acme/shop" });
    await use(`${workspace.url}/pr/acme/shop/1`);
    await standIn.close();
  },
});

test("an agent gets its own brief and endpoint, which a member can only read", async ({
  page,
  context,
  workspace,
  model,
}) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  await page.goto(`${workspace.url}/settings/connections`);
  await button("Add endpoint").click();
  const form = page.getByRole("region", { name: "Another endpoint" });
  await form.getByLabel("Name").fill("Rival");
  await form.getByLabel("Provider").selectOption("ollama");
  await form.getByLabel("Endpoint").fill(model.baseUrl);
  await form.getByRole("button", { name: "Save" }).click();
  const rival = page.getByRole("region", { name: "Rival" });
  await rival.getByRole("button", { name: "Test" }).click();
  await expect(rival).toContainText("answered with a tool call");

  await page.getByRole("navigation").getByRole("link", { name: "Agents" }).click();
  await button("Edit qa").click();
  await dialog.getByLabel("Brief").fill("Check the money.");
  await dialog.getByLabel("Endpoint").selectOption("Rival");
  await dialog.getByLabel("Reasoning effort").selectOption("high");
  await button("List models").click();
  // A press at once on the very same spot would count as a double click.
  await button("2 models").click({ position: { x: 10, y: 10 } });
  await page.getByRole("menuitemradio", { name: "scripted-mini" }).click();
  await button("Test model").click();
  await expect(dialog).toContainText("scripted-mini answered with a tool call");
  await expectAccessible(page);
  await button("Save").click();
  const qa = page.getByRole("listitem", { name: "qa" });
  await expect(qa).toContainText("scripted-mini · Rival · high effort");

  await page.getByRole("link", { name: "Connections" }).click();
  await rival.getByRole("button", { name: "Remove" }).click();
  await button("Remove connection").click();
  await expect(dialog.getByRole("alert")).toContainText("Rival is in use by qa");

  await signIn(context, (await seedMember(workspace.id)).user.email);
  await page.goto(`${workspace.url}/settings/agents`);
  await qa.getByText("Edited").click();
  await expect(qa.getByText("Check the money.")).toBeVisible();
  await expect(button("Edit qa")).toBeHidden();
  await expect(page.getByRole("listitem", { name: "accessibility" })).toContainText("where a pipeline names it");
  await expectAccessible(page);
});

test("a large review is estimated, runs out of budget, is continued and is priced", async ({
  page,
  workspace,
  model,
  largePull,
}) => {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  test.slow();
  await page.goto(`${workspace.url}/settings/general`);
  await expect(page.getByText("There is no price for scripted")).toBeVisible();
  await page.getByLabel("Token budget").fill("35k");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Token budget")).toHaveValue("35,000");

  await page.goto(`${largePull}/review`);
  await button("Ask AI").click();
  await expect(dialog).toContainText("120 files in");
  await dialog.getByRole("radio", { name: "Light" }).click();
  await expect(dialog.getByText("engineer", { exact: true })).toBeVisible();
  await expect(dialog).toContainText("The budget does not cover this estimate");
  await expectAccessible(page);
  expect(model.requests).toEqual([]);
  await button("Start review").click();

  await expect(page.getByText(/The budget ran out with \d+ files still to read/)).toBeVisible();
  await expect(page.getByText(".control-center.yml on the base branch was ignored: line 2")).toBeVisible();
  await expect(page.getByRole("region", { name: "Rules" })).toContainText("AGENTS.md");
  await expectAccessible(page);
  await workspace.invoke("updatePolicy", { tokenBudget: 1_000_000 });
  await button("Continue").click();
  await expect(page.getByRole("region", { name: "Coverage" })).toContainText("120 of 120 files");

  const total = page.getByRole("region", { name: "Cost" }).getByRole("row", { name: "Total" });
  await expect(total).toContainText("unknown");
  await page.getByRole("link", { name: "Add it" }).click();
  await expect(dialog.getByLabel("Model")).toHaveValue("scripted");
  await dialog.getByLabel("Input", { exact: true }).fill("$2.50");
  await dialog.getByLabel("Output").fill("10");
  await button("Save").click();
  await expect(page.getByRole("row", { name: "scripted" })).toContainText("$2.50");
  await expectAccessible(page);
  await page.goBack();
  await expect(total).toContainText(/\$0\.\d\d/);
});
