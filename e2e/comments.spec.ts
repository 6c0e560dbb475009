import { reviewPull } from "./support/review-pull";
import { AFTER, test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

test("a comment keeps its text through a failure, a new thread, a reload and a push, and becomes a finding", async ({
  page,
  workspace,
  shop,
}) => {
  const address = { owner: "acme", repo: "shop", number: 1 };
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const files = page.getByRole("navigation", { name: "Files" });
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  await page.goto(`${workspace.url}/pr/acme/shop/1/files`);
  await expect(page.getByText("refund(fee);")).toBeVisible();

  await press("Shift+J", "Shift+J", "Shift+ArrowDown", "i");
  await page.keyboard.type("Is this safe");
  const box = page.getByRole("textbox", { name: "Comment on lines 2–3" });
  await expect(box).toHaveValue("Is this safe");

  await shop.pull.addInlineComment({ author: "colleague", path: "pay.js", line: 1, body: "Why one?" });
  await workspace.invoke("syncConversation", { ...address, now: true });
  const thread = page.getByRole("article", { name: "Thread on pay.js:1" });
  await expect(thread).toContainText("Why one?");
  await page.keyboard.type("?");
  await press("Escape");
  await page.reload();
  await expect(box).toHaveValue("Is this safe?");

  await page.getByRole("checkbox", { name: "Suggest a change" }).click();
  const code = page.getByRole("textbox", { name: "Suggested code" });
  await expect(code).toHaveValue("charge(fee);\nrefund(fee);");
  await code.fill("[REDACTED]");
  await press("ControlOrMeta+Enter");
  await expect(page.getByText("Code cannot be suggested")).toBeVisible();
  await code.fill("  settle(fee);");
  await expectAccessible(page);
  await press("ControlOrMeta+Enter");
  const draft = page.getByRole("article", { name: /^Draft on lines/ });
  await expect(draft).toContainText("settle(fee);");
  await expect(files).toContainText(/1 thread.*1 draft/);
  await expect(button("Make it a finding")).toBeHidden();
  await button("Delete").click();
  await expect(draft).toBeHidden();
  await button("Undo").click();
  await expect(draft).toBeVisible();

  await press("Shift+T");
  await expect(page.locator(":focus")).toContainText("Is this safe?");
  await press("Shift+T");
  await expect(thread.getByRole("button").first()).toBeFocused();

  await shop.pull.push({ files: { "pay.js": AFTER["pay.js"].replace("\n", "\n// Fees\n") } });
  await workspace.invoke("syncPull", address);
  await expect(draft).toHaveAccessibleName("Draft on lines 3–4");
  await reviewPull(workspace, { level: "light" });
  await button("Make it a finding").click();
  await page.getByRole("dialog").getByRole("button", { name: "Add finding" }).click();
  await expect(page.getByRole("article", { name: "Is this safe?" })).toContainText("settle(fee);");
  await expect(draft).toBeHidden();
  await press("z");
  await expect(draft).toBeVisible();
  await expect(page.getByRole("article", { name: "Is this safe?" })).toBeHidden();
});
