import { AFTER, test } from "./support/shop";
import { expect, expectAccessible } from "./support/test";

test("Overview shows what people said, how each reviewer stands, and what could not be read", async ({
  page,
  workspace,
  shop,
}) => {
  const { gitHub, pull } = shop;
  const inline = (line: number, body: string) =>
    pull.addInlineComment({ author: "maintainer", path: "pay.js", line, body });
  await pull.requestReview({ reviewer: "colleague" });
  await pull.comment({
    author: "sample-author",
    body: "Is it **twice**?",
    replyTo: await inline(2, "Mind the retry."),
  });
  await inline(3, "Why refund?");
  await pull.addReview({
    author: "maintainer",
    state: "CHANGES_REQUESTED",
    body: "Not yet. <img src=x onerror=alert(1)>",
  });
  const published = `Please look at the fee.\n\n${"A long walkthrough. ".repeat(30)}\n\n<!-- control-center:v1 write=one -->`;
  await pull.addReview({ author: "reviewer", state: "COMMENTED", body: published });
  await pull.push({ files: { "pay.js": AFTER["pay.js"].replace("refund", "log") }, message: "Log the fee" });
  await workspace.invoke("addToInbox", { reference: pull.url });
  const fault = gitHub.injectFault("listTimeline", { kind: "status", status: 403, message: "No" }, { times: Infinity });

  await page.goto(`${workspace.url}/pr/acme/shop/1`);
  const conversation = page.getByRole("region", { name: "Conversation" });
  await expect(conversation).toContainText("The conversation could not be read");
  await expect(conversation).not.toContainText("Nobody has commented");
  fault.release();
  await conversation.getByRole("button", { name: "Read it again" }).click();

  await expect(conversation.getByRole("article", { name: "Thread on pay.js:2" })).toContainText("Is it twice?");
  await expect(conversation).toContainText("Please look at the fee.");
  await expect(conversation).not.toContainText(/Why refund|A long walkthrough/);
  await conversation.getByRole("button", { name: /Outdated/ }).press("Enter");
  await conversation.getByRole("button", { name: "The rest of what was published" }).click();
  await expect(conversation).toContainText(/Why refund.*A long walkthrough.*Log the fee/s);
  await expect(conversation).not.toContainText("control-center:v1");
  await expect(conversation.locator("img")).toHaveCount(0);
  await expect(page.getByRole("region", { name: "Reviewers" }).getByRole("listitem")).toHaveText([
    /maintainer.*Changes requested.*on an older commit/,
    /reviewer.*Commented/,
    /colleague.*Requested/,
  ]);
  await expectAccessible(page);
});
