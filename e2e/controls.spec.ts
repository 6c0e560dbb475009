import type { Locator, Page } from "@playwright/test";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { test } from "./support/shop";
import { expect, expectAccessible, signIn } from "./support/test";

const TITLES = ["The fee is wrong", "Charged twice", "Refund is unguarded"];
const CODE = ["const fee = 1;", "charge(fee);", "refund(fee);"];
test.use({
  panel: {
    files: TITLES.map((title, index) =>
      addFinding(title, { file_path: "pay.js", original_code: CODE[index], priority: "P1" }),
    ),
  },
});

const button = (scope: Page | Locator, name: string | RegExp) => scope.getByRole("button", { name, exact: true });
const hydrated = (element: Locator) =>
  expect.poll(() => element.evaluate((node) => Object.keys(node).join())).toContain("__reactProps");
const submitTwice = (field: Locator) =>
  field.evaluate(({ form }: HTMLInputElement) => [form?.requestSubmit(), form?.requestSubmit()]);

/** Holds back the page's requests of one kind, until the function that it gives is called. */
async function hold(page: Page, kind: "command" | "script" | "navigation") {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*", async (route) => {
    const [request, headers] = [route.request(), route.request().headers()];
    const is = {
      command: headers["next-action"],
      script: request.resourceType() === "script",
      navigation: headers.rsc,
    };
    if (is[kind]) await released;
    await route.fallback();
  });
  return release;
}

/** The second click comes once the page has shown what the first did, as a person's does. */
async function doubleClick(page: Page, control: Locator, changed: () => Promise<unknown>) {
  await control.click();
  await changed();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test("a double click is one step, keys are as quick as the person, and undo tells the truth on any tab", async ({
  reviewed: page,
  workspace,
}) => {
  const articles = page.getByRole("article");
  const dismissed = () => db().filing.count({ where: { state: "dismissed", author: { workspaceId: workspace.id } } });
  await page.keyboard.press("j");
  await doubleClick(page, button(page, "Dismiss"), () => expect(articles).toHaveCount(2));
  await expect.poll(dismissed).toBe(1);
  await expect(articles).toHaveCount(2);
  await page.keyboard.press("d");
  await page.keyboard.press("d");
  await expect.poll(dismissed).toBe(3);

  await page.keyboard.press("3");
  await expect(page.getByRole("navigation", { name: "Files" })).toBeVisible();
  await page.route("**/files*", (route) => route.abort());
  await page.keyboard.press("z");
  await expect(page.getByText("Could not undo: dismissed")).toBeVisible();
  await expect(page.getByText("Undone")).toBeHidden();
  await page.unrouteAll();
  for (const key of "zzz") await page.keyboard.press(key);
  await expect(page.getByText("Undone: dismissed")).toBeVisible();
  await expect.poll(dismissed).toBe(0);

  await test.step("two clicks in one tick are one undo", async () => {
    await page.keyboard.press("2");
    await expect(page.getByRole("region", { name: "Summary" })).toBeVisible();
    await page.keyboard.press("j");
    await button(page, "Dismiss").evaluate((control: HTMLElement) => [control.click(), control.click()]);
    await expect.poll(dismissed).toBe(1);
    await page.keyboard.press("z");
    await expect.poll(dismissed).toBe(0);
    await expect(page.getByText("Undone: dismissed")).toBeVisible();
    await page.keyboard.press("z");
    await expect(page.getByText("Nothing to undo")).toBeVisible();
  });

  await test.step("an edit outlasts Escape and a reload, for its author alone, until Cancel", async () => {
    const details = page.getByRole("dialog").getByLabel("Details");
    await page.keyboard.press("e");
    await details.fill("Half a thought");
    await page.keyboard.press("Escape");
    async function editAs(email?: string) {
      if (email) await signIn(page.context(), email);
      await page.reload();
      await hydrated(button(page, "Edit"));
      await button(page, "Edit").click();
    }
    await editAs((await seedMember(workspace.id)).user.email);
    await expect(details).toHaveValue(/^About/);
    await editAs((await db().user.findUniqueOrThrow({ where: { id: workspace.caller.userId } })).email);
    await expect(details).toHaveValue("Half a thought");
    await expect(page.getByLabel("Title")).toBeFocused();
    await expectAccessible(page);

    await page.getByRole("checkbox", { name: "Suggest a change" }).check();
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(page.getByText("This is the code as it stands")).toBeVisible();
    await button(page, "Cancel").click();
    await page.keyboard.press("e");
    await expect(details).toHaveValue(/^About/);
  });
});

test("a form is sent once, however it is pressed, and loses no text", async ({ page, workspace, shop: _shop }) => {
  const where = { workspaceId: workspace.id };

  await test.step("a token whose answer was lost is not made again, and a held Enter leaves it showing", async () => {
    await page.goto(`${workspace.url}/settings/tokens`);
    await hydrated(button(page, "New token"));
    await button(page, "New token").dblclick();
    const name = page.getByRole("dialog").getByLabel("Name");
    await name.fill("Editor");
    await page.route("**/settings/tokens", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await submitTwice(name);
    await expect(page.getByRole("dialog")).toContainText("did not answer");
    await page.keyboard.down("Enter");
    await button(page, "Done").focus();
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await expect(page.getByRole("dialog", { name: "Copy your token" })).toBeVisible();
    expect(await db().event.count({ where: { ...where, type: "token.created" } })).toBe(1);
  });

  await test.step("a dialog stays spent while the next page loads", async () => {
    await page.goto(`${workspace.url}/decisions`);
    await hydrated(button(page, "New conversation").first());
    await button(page, "New conversation").first().click();
    const text = page.getByLabel("What is to be decided?");
    await text.fill("Which queue?");
    const release = await hold(page, "navigation");
    await submitTwice(text);
    await expect(text).toHaveValue("");
    await text.fill("Which queue, then?");
    await page.keyboard.press("ControlOrMeta+Enter");
    release();
    await expect(page).toHaveURL(/decisions\/./);
    expect(await db().conversation.count({ where })).toBe(1);
  });

  await test.step("what is typed just after sending begins the next message, and outlasts leaving", async () => {
    const message = page.getByRole("textbox", { name: "Message" });
    await message.fill("First");
    await expect(button(page, "Send")).toBeEnabled();
    const release = await hold(page, "command");
    await page.keyboard.press("ControlOrMeta+Enter");
    await page.keyboard.type("Second");
    release();
    await expect(message).toHaveValue("Second");
    await page.reload();
    await expect(message).toHaveValue("Second");
  });

  await test.step("the pipeline editor keeps its text, also when someone else has saved", async () => {
    const yaml = (await workspace.invoke("getPipeline", { name: "pr_review" })).versions[0]!.yaml;
    await workspace.invoke("savePipeline", { name: "mine", after: 0, yaml });
    await page.goto(`${workspace.url}/pipelines/mine`);
    await hydrated(page.getByRole("radio", { name: "YAML" }));
    await page.getByRole("radio", { name: "YAML" }).click();
    await page.getByRole("textbox", { name: "YAML" }).fill(`# Mine\n${yaml}`);
    await page.goto(workspace.url);
    await workspace.invoke("savePipeline", { name: "mine", after: 1, yaml: `# Theirs\n${yaml}` });
    await page.goBack();
    await expect(page.getByText("has saved version 2 since you began")).toBeVisible();
    await button(page, "Save over version 2").click();
    await expect(button(page, "Discard")).toBeHidden();
    expect((await workspace.invoke("getPipeline", { name: "mine" })).versions[0]?.yaml).toContain("# Mine");
  });

  await test.step("what is typed before the scripts have loaded counts", async () => {
    const release = await hold(page, "script");
    await page.goto(`${workspace.url}/settings/general`, { waitUntil: "commit" });
    await page.getByLabel("Name", { exact: true }).fill("Early name");
    await page.getByLabel("Language").fill("Brazilian Portuguese");
    await page.getByLabel("Token budget").fill("35k");
    await page.keyboard.press("Enter");
    release();
    await expect(button(page, "Discard unsaved changes")).toBeVisible();
    await button(page, "Save language and budgets").click();
    await expect
      .poll(() => workspace.invoke("getPolicy", {}))
      .toMatchObject({ language: "Brazilian Portuguese", tokenBudget: 35_000 });
    await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Early name");
  });
});

test("a test of a model that hangs holds up no other command", async ({ page, workspace }) => {
  let [isAsked, answer] = [false, () => {}];
  const answered = new Promise<void>((resolve) => (answer = resolve));
  const model = await startScriptedModel(async () => {
    isAsked = true;
    await answered;
    return { calls: [{ name: "ping", arguments: { word: "ready" } }] };
  });
  await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
  await page.goto(`${workspace.url}/settings/connections`);
  const testButton = button(page.getByRole("region", { name: "Model", exact: true }), "Test");
  await hydrated(testButton);
  await testButton.click();
  await expect.poll(() => isAsked).toBe(true);

  await page.getByLabel("Your GitHub login").fill("reviewer");
  await button(page, "Save login").click();
  await expect(page.getByText("You are reviewer on GitHub")).toBeVisible();
  await expect(testButton).toHaveAttribute("aria-disabled", "true");
  answer();
  await expect(testButton).not.toHaveAttribute("aria-disabled");
  await expect(page.getByText("did not answer")).toBeHidden();
  await model.close();
});

test("Join lets the newcomer in when the answer to a first click was dropped", async ({ browser, workspace }) => {
  const { url } = await workspace.invoke("createInvitationLink", { role: "member" });
  const page = await browser.newPage();
  await page.goto(url);
  await page.getByLabel("Your name").fill("Newcomer");
  await page.locator("form").evaluate(async (form: HTMLFormElement) => {
    const body = new URLSearchParams([...new FormData(form)] as string[][]);
    await fetch(form.action, { method: "POST", body, credentials: "omit", redirect: "manual" });
  });
  await button(page, "Join").click();
  await expect(page).toHaveURL(workspace.url);
  expect(await db().member.count({ where: { workspaceId: workspace.id } })).toBe(2);
  await page.close();
});
