import { test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

test("a reply outlasts linking GitHub, a refusal and a revocation, and arrives under the person's name", async ({
  page,
  workspace,
  gitHub,
  pull,
}) => {
  const { connectAppWithClient } = await import("@/lib/services/github-link/testing/link-person");
  await connectAppWithClient(workspace.caller, gitHub);
  await pull.addInlineComment({ author: "colleague", path: "pay.js", line: 2, body: "Is this charged twice?" });
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  await page.context().addCookies([{ name: "dotcom_user", value: "maintainer", url: gitHub.url }]);
  await page.goto(`${workspace.url}/pr/acme/shop/${pull.ref.number}`);

  const thread = page.getByRole("article", { name: "Thread on pay.js:2" });
  const box = thread.getByRole("textbox", { name: "Your reply" });
  const press = (name: string) => thread.getByRole("button", { name, exact: true }).click();
  await expect(thread.getByRole("button", { name: "Resolve thread" })).toBeEnabled();
  await page.keyboard.press("Shift+R");
  await expect(box).toBeFocused();
  await box.fill("Only once, @colleague.");
  await expect(thread).toContainText("Posts as @helper[bot]");
  await thread.getByRole("radio", { name: "As me" }).click();
  await press("Link GitHub");
  await expect(page.getByText("GitHub is linked")).toBeVisible();
  await expect(thread).toContainText("Posts as @maintainer.");
  await expect(page).not.toHaveURL(/github-link/);

  gitHub.injectFault("createReply", { kind: "status", status: 403, message: "The conversation is locked" });
  await box.press("ControlOrMeta+Enter");
  await expect(thread.getByRole("alert")).toContainText("The conversation is locked");
  await expectAccessible(page);
  await press("Edit reply");
  await expect(box).toHaveValue("Only once, @colleague.");

  await gitHub.revokeTokens("maintainer");
  await box.press("ControlOrMeta+Enter");
  await press("Link GitHub again");
  await expect(page.getByText("GitHub is linked")).toBeVisible();
  await thread.getByRole("button", { name: "Send reply" }).click();
  await expect(thread.getByRole("listitem").last()).toContainText("Only once, @colleague.");
  await press("Resolve thread");
  await expect(thread.getByRole("button", { name: "Reopen thread" })).toBeVisible();
  expect(await pull.threads()).toMatchObject([{ resolved: true, replies: [{ author: "maintainer" }] }]);
});
