import type { Page } from "@playwright/test";
import { lintResult, sarifLog } from "@/lib/checks/sarif/testing/sarif-log";
import type { FileMap } from "@/lib/sample/github";
import { ordersSpec } from "@/lib/sample/testing/orders-spec";
import { chromiumOnPath } from "../scripts/browser.mjs";
import { openReviewed } from "./support/review-pull";
import { test, type Shop } from "./support/shop";
import { expect, expectAccessible, type TestWorkspace } from "./support/test";

test.use({ panel: { files: [] } });

/** Reviews a change, and opens its Review tab. */
async function review(page: Page, workspace: TestWorkspace, shop: Shop, base: FileMap, files: FileMap) {
  const repo = await shop.gitHub.createRepository({ owner: "acme", name: "site", files: base });
  const pull = await repo.openPull({ title: "Change the site", files });
  await workspace.invoke("addToInbox", { reference: "acme/site" });
  return { pull, ...(await openReviewed(page, workspace, { repo: "site", level: "light" })) };
}

test("a breaking API change and a secret force Block until a person decides", async ({ page, workspace, shop }) => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const { verdict } = await review(
    page,
    workspace,
    shop,
    { "api.yml": ordersSpec("item") },
    {
      "api.yml": ordersSpec("item", "size"),
      "src/order.js": `import { client } from "./client.js";\nclient.order();\n`,
      "src/client.js": `export const client = connect("${token}");\n`,
    },
  );
  await expect(verdict).toContainText("Block");
  const contract = page.getByRole("group", { name: "API contract" });
  await expect(contract).toContainText("POST /orders");
  await contract.getByRole("button", { name: "Reject" }).click();
  await expect(page.getByRole("group", { name: "Reasons" })).toContainText(`rejected by ${workspace.caller.name}`);
  await expectAccessible(page);
  await contract.getByRole("button", { name: "Take back" }).click();
  await contract.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByRole("button", { name: "API contract: warn, gated" })).toBeVisible();
  await expect(verdict).toContainText("Block");

  await page.getByRole("button", { name: "Secrets: fail" }).click();
  await expect(page.getByRole("group", { name: "Secrets" })).toContainText("src/client.js:1");
  expect(await page.content()).not.toContain(token);
  await page.getByRole("button", { name: "Mark as harmless" }).click();
  await expect(verdict).toContainText("Ship");

  await page.getByRole("button", { name: /^\d axes: / }).click();
  await page.getByRole("button", { name: /^Static analysis/ }).click();
  const buffer = Buffer.from(sarifLog([lintResult("src/client.js", 1)]));
  await page.locator("input[type=file]").setInputFiles({ name: "lint.sarif", mimeType: "application/json", buffer });
  await expect(page.getByRole("group", { name: "Static analysis" })).toContainText("1 error on changed lines");
  await page.reload();
  await expect(verdict).toContainText("Ship");

  const order = page.getByRole("region", { name: "Reading order" });
  await order.getByRole("button", { name: /^2\. / }).click();
  await expect(order.getByRole("link")).toHaveText(["src/client.js", "src/order.js", "api.yml"]);
  await order.getByRole("link", { name: "src/order.js" }).click();
  const files = page.getByRole("navigation", { name: "Files" });
  await expect(files.getByRole("heading")).toHaveText([/^1\. /, /^2\. /]);
  await expect(files.getByRole("button")).toHaveText([/client\.js/, /order\.js/, /api\.yml/]);
});

test("a page's screenshot changes in the sandbox, and is approved", async ({ page, workspace, shop }) => {
  const browser = chromiumOnPath();
  test.skip(!browser && !process.env.CI, "The sandbox sees only a Chromium that is on PATH.");
  const render = `${browser} --headless --no-sandbox --window-size=400,200 --screenshot=shots/home.png index.html`;
  const pageWith = (color: string) => `<h1>Shop</h1><button style="background: ${color}">Pay now</button>\n`;
  const base = {
    ".control-center.yml": `visual:\n  render: ${render}\n  output: shots\n`,
    "index.html": pageWith("skyblue"),
  };
  const { verdict } = await review(page, workspace, shop, base, { "index.html": pageWith("orange") });
  const visual = page.getByRole("group", { name: "Visual" });
  await expect(verdict).toContainText("Hold");
  await expect(visual).toContainText("The sandbox is off");

  await page.goto(`${workspace.url}/settings/repositories`);
  const sandbox = page.getByRole("switch", { name: "Sandbox for acme/site" });
  await sandbox.click();
  await expect(sandbox).toBeChecked();
  await page.goBack();
  await visual.getByRole("button", { name: "Run the checks again" }).click();
  await expect(verdict).toContainText("Block");
  await expect(visual).toContainText(/home\.png Rendered, [\d,]+ of [\d,]+ pixels changed/);
  for (const side of ["Base", "Head"])
    await expect(visual.getByRole("img", { name: side })).toHaveJSProperty("naturalWidth", 400);
  await visual.getByRole("radio", { name: "Changed pixels" }).click();
  await expect(visual.getByRole("img", { name: "Changed pixels" })).toHaveJSProperty("naturalWidth", 400);
  // As the route answers for a file that retention removed.
  await page.route("**/artifacts/**", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await expect(visual.getByText("This image could not be loaded")).toHaveCount(2);
  await visual.getByRole("button", { name: "Approve" }).click();
  await expect(verdict).toContainText("Ship");
});

test("an unreadable spec forces Hold until it is waived, and the waiver is published", async ({
  page,
  workspace,
  shop,
}) => {
  const spec = ordersSpec("item");
  const { pull, passId, verdict } = await review(
    page,
    workspace,
    shop,
    { "api.yml": spec },
    { "api.yml": `${spec}  /broken: [\n` },
  );
  await expect(verdict).toContainText("Hold");
  await expect(page.getByRole("group", { name: "API contract" })).toContainText("api.yml");

  await page.getByRole("button", { name: "Waive…" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Waive" }).click();
  await expect(dialog).toContainText("Say why");
  await dialog.getByRole("textbox", { name: "Reason" }).fill("The spec is rewritten next week");
  await dialog.getByRole("button", { name: "Waive" }).click();
  await expect(verdict).toContainText("Ship");

  await expect
    .poll(
      async () =>
        (await workspace.invoke("getPull", { owner: "acme", repo: "site", number: 1 })).pass?.verdict?.outcome,
    )
    .toBe("ship");
  await workspace.invoke("publishSelection", { passId, selection: "all_open", approveOnShip: false });
  await expect
    .poll(async () => (await pull.reviews())[0]?.body)
    .toContain(`waived by ${workspace.caller.name}: The spec is rewritten next week`);
});
