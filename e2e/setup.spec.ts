import type { StandInGitHub } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { startScriptedModel, type ScriptedModel } from "@/lib/sample/model/server";
import { test as base, expect, expectAccessible } from "./support/test";

const MODEL_KEY = "the-model-key";

const test = base.extend<{ gitHub: StandInGitHub; model: ScriptedModel }>({
  gitHub: async ({}, use) => {
    const gitHub = await startTemporaryStandIn();
    await use(gitHub);
    await gitHub.close();
  },
  model: async ({}, use) => {
    const model = await startScriptedModel(() => ({ calls: [{ name: "ping", arguments: { word: "ready" } }] }), {
      apiKey: MODEL_KEY,
      models: ["scripted-mini", "scripted"],
    });
    await use(model);
    await model.close();
  },
});

test("a stranger is told how to sign in, and why a link did not work", async ({ page }) => {
  await page.goto("/w/main/settings/general");
  await expect(page.getByText("control-center login-link")).toBeVisible();
  await page.goto("/api/auth/link?token=spent");
  await expect(page.getByText("That link has expired or was already used")).toBeVisible();
  await expectAccessible(page);
});

test("the first run connects GitHub and a model, and adds a repository", async ({ page, workspace, gitHub, model }) => {
  const token = await gitHub.addUser("reviewer");
  const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: { "a.ts": "a\n" }, private: true });
  await repo.openPull({ title: "Change the cart", files: { "a.ts": "b\n" } });
  await page.goto("/");
  await expect(page).toHaveURL(workspace.url);
  await expectAccessible(page);

  const gitHubCard = page.getByRole("region", { name: "Connect GitHub" });
  await gitHubCard.getByText("GitHub Enterprise").click();
  await gitHubCard.getByLabel("Enterprise URL").fill(gitHub.url);
  await gitHubCard.getByLabel("Access token").fill("mistyped");
  await gitHubCard.getByRole("button", { name: "Test" }).click();
  await expect(gitHubCard.getByRole("alert")).toContainText("rejected the token");
  await gitHubCard.getByLabel("Access token").fill(token);
  await gitHubCard.getByRole("button", { name: "Save" }).click();
  await expect(gitHubCard).toContainText("Connected as reviewer");
  await expect(gitHubCard).toContainText("Saved in Settings");

  const modelCard = page.getByRole("region", { name: "Connect a model" });
  await modelCard.getByLabel("Provider").selectOption("other");
  await modelCard.getByLabel("Endpoint").fill(model.baseUrl);
  await modelCard.getByLabel("API key").fill("mistyped");
  await modelCard.getByRole("button", { name: "Test" }).click();
  await expect(modelCard.getByRole("alert")).toContainText(/key/i);
  await modelCard.getByLabel("API key").fill(MODEL_KEY);
  await page.keyboard.press("Tab");
  await expect(modelCard.getByLabel("Model", { exact: true })).toHaveValue("scripted");
  await modelCard.getByRole("button", { name: "2 models" }).click();
  await page.getByRole("menuitemradio", { name: "scripted-mini" }).click();
  await modelCard.getByRole("button", { name: "Save" }).click();
  await expect(modelCard).toContainText("scripted-mini answered with a tool call");
  await expectAccessible(page);

  await page.getByLabel("Repository or pull request").fill("acme/shpo");
  await page.keyboard.press("Enter");
  await expect(page.getByText("GitHub says it does not exist")).toBeVisible();
  await page.getByLabel("Repository or pull request").fill("acme/shop");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "Not reviewed" })).toContainText("Change the cart");

  const settings = await page.goto(`${workspace.url}/settings/connections`);
  await expect(page.getByLabel("Your GitHub login")).toHaveValue("reviewer");
  expect(await settings?.text()).not.toMatch(new RegExp(`${token}|${MODEL_KEY}`));
});

test("the model form asks what a provider needs, and keeps a key to its own", async ({ page, workspace, model }) => {
  await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, apiKey: MODEL_KEY });
  await page.goto(`${workspace.url}/settings/connections`);
  const card = page.getByRole("region", { name: "Model", exact: true });
  const provider = card.getByLabel("Provider");
  const key = card.getByLabel("API key");
  await card.getByRole("button", { name: "Change" }).click();
  await expect(provider).toBeFocused();
  await expect(key).toHaveAttribute("placeholder", /^Saved/);
  await key.fill("typed-for-another");

  await provider.selectOption("bedrock");
  await expect(key).toBeEmpty();
  await expect(card.getByLabel("Endpoint")).toBeHidden();
  await card.getByRole("button", { name: "Save" }).click();
  await expect(card.getByRole("alert")).toContainText("Amazon Bedrock needs a region");
  await expectAccessible(page);
  await card.getByRole("checkbox", { name: "own AWS credentials" }).check();
  await expect(key).toBeHidden();
  await provider.selectOption("vertex");
  await expect(card.getByRole("checkbox", { name: "own Google Cloud credentials" })).not.toBeChecked();

  await provider.selectOption("anthropic");
  await expect(key).not.toHaveAttribute("placeholder");
  await card.getByText("More options").click();
  await card.getByLabel("Endpoint").fill(model.baseUrl);
  await key.fill(MODEL_KEY);
  await page.keyboard.press("Tab");
  await expect(card.getByLabel("Model", { exact: true })).toHaveValue("scripted");
  await card.getByRole("button", { name: "Save" }).click();
  await expect(card).toContainText("scripted answered with a tool call");
  await expect(card).toContainText("Messages · default effort");
});

test("the sample says what it is, takes no changes, and can be left and found again", async ({ page, workspace }) => {
  await page.goto(workspace.url);
  await page.getByRole("button", { name: "Try the sample" }).click();
  const banner = page.getByRole("complementary", { name: "Sample workspace" });
  await expect(banner).toContainText("replies are scripted and GitHub is a stand-in");
  await expect(page.getByRole("region", { name: "Your turn" }).getByRole("link")).toHaveCount(3);
  await expect(page.getByRole("button", { name: /^Add/ })).toBeHidden();

  await page.getByRole("link", { name: "Insights" }).click();
  await expect(page.getByRole("heading", { name: "The sample never counts" })).toBeVisible();
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("link", { name: "Connections" }).click();
  await expect(page.getByText("connections are fixed")).toBeVisible();
  await banner.getByRole("link", { name: "Leave the sample" }).click();
  await expect(page).toHaveURL(workspace.url);
  await page.getByRole("button", { name: /^Workspace/ }).click();
  await page.getByRole("menuitem", { name: "Sample" }).click();
  await expect(banner).toBeVisible();
});

test("a saved connection is changed without retyping its key, and removed", async ({ page, workspace, model }) => {
  await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, apiKey: MODEL_KEY });
  await page.goto(`${workspace.url}/settings/connections`);
  const card = page.getByRole("region", { name: "Model" });
  await card.getByRole("button", { name: "Change" }).click();
  await card.getByText("More options").click();
  await card.getByLabel("Context size").fill("lots");
  await card.getByRole("button", { name: "Save" }).click();
  await expect(card.getByRole("alert")).toContainText("whole number of tokens");
  await expectAccessible(page);
  await card.getByLabel("Context size").fill("64k");
  await card.getByRole("button", { name: "Save" }).click();
  await expect(card).toContainText("64,000 tokens");
  await expect(card).toContainText("answered with a tool call");
  await expect(card.getByRole("button", { name: "Test" })).toBeFocused();

  await card.getByRole("button", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove connection" }).click();
  await expect(card).toContainText("Not connected");
});

test("the review level is set by keyboard, and the theme outlasts a reload", async ({ page, workspace }) => {
  await page.goto(`${workspace.url}/settings`);
  await page.getByRole("button", { name: /^Account/ }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await expect(page.getByRole("button", { name: /^Account/ })).toBeFocused();

  await page.keyboard.press("Enter");
  await page.getByRole("menuitem", { name: "Keyboard shortcuts" }).press("Enter");
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("button", { name: /^Account/ })).toBeFocused();

  const policy = page.getByRole("region", { name: "Workspace policy" });
  await policy.getByRole("radio", { name: "Thorough" }).press("Space");
  await expect(page.getByText("The next review is thorough")).toBeVisible();
  await page.reload();
  await expect(policy.getByRole("radio", { name: "Thorough" })).toBeChecked();
  await expect(page.locator("html")).toHaveClass(/dark/);
  await expectAccessible(page);
});

test("an unknown page leads back, and signing out ends the session", async ({ page, workspace }) => {
  await page.goto("/w/no-such-workspace");
  await expect(page.getByRole("heading", { name: "Page not found" })).toBeVisible();
  await page.getByRole("link", { name: "Go to the inbox" }).click();
  await page.getByRole("button", { name: /^Account/ }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
  await page.goto(workspace.url);
  await expect(page).toHaveURL("/sign-in");
});
