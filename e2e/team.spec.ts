import { expect, type Browser, type Page } from "@playwright/test";
import type { StandInGitHub } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { startChatServer } from "@/lib/services/notifications/testing/chat-server";
import { test } from "./support/conforming-test";
import { expectAccessible } from "./support/expect-accessible";
import { Installation, type Command } from "./support/installation";
import { HOST_HANDLINGS, startReverseProxy } from "./support/reverse-proxy";

// One team's story, on an installation behind a proxy. The owner goes around the proxy, and everyone else through it.
test.describe.configure({ mode: "serial" });

const FILED = [
  addFinding("Charged twice", { priority: "P0", file_path: "pay.js", original_code: "charge(fee);" }),
  addFinding("Refund is unguarded", { file_path: "pay.js", original_code: "refund(fee);" }),
];

let installation: Installation;
let server: Command;
let standIn: StandInGitHub;
let proxy: Awaited<ReturnType<typeof startReverseProxy>>;
let chat: Awaited<ReturnType<typeof startChatServer>>;
let model: Awaited<ReturnType<typeof startScriptedModel>>;
let reviewersMayAnswer = Promise.resolve();
let owner: Page;
let member: Page;

const direct = (path = "") => `${installation.url}/w/main${path}`;
const proxied = (path = "") => `${proxy.url}/w/main${path}`;
const reviewOf = (number: number) => `/pr/acme/shop/${number}/review`;
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const verdict = (page: Page) => page.getByRole("status", { name: "Verdict" });

async function newPerson(browser: Browser, gitHubLogin?: string) {
  const context = await browser.newContext();
  if (gitHubLogin) await context.addCookies([{ name: "dotcom_user", value: gitHubLogin, url: standIn.url }]);
  return context.newPage();
}

/** A page opens its event stream once it can take input. */
async function open(page: Page, url: string) {
  await Promise.all([page.waitForRequest("**/events*"), page.goto(url)]);
}

async function triage(page: Page, title: string, action: RegExp) {
  const finding = page.getByRole("article", { name: title });
  await finding.getByRole("button").first().click();
  await finding.getByRole("button", { name: action }).first().click();
}

test.beforeAll(async ({ browser }) => {
  [installation, standIn, chat] = await Promise.all([
    Installation.create(),
    startTemporaryStandIn(),
    startChatServer(),
  ]);
  proxy = await startReverseProxy(installation.port);
  model = await startScriptedModel(
    panelScript({
      review: ({ role }) =>
        reviewersMayAnswer.then(() => ({ calls: [...(role === "engineer" ? FILED : []), finish()] })),
      cross_check: answerAll("confirm"),
    }),
  );
  server = installation.start({
    CONTROL_CENTER_URL: proxy.url,
    GITHUB_API_URL: standIn.apiUrl,
    GH_TOKEN: await standIn.addUser("reviewer"),
    OPENAI_BASE_URL: model.baseUrl,
    OPENAI_MODEL: SCRIPTED_MODEL,
  });
  const repo = await standIn.createRepository({ owner: "acme", name: "shop", files: { "pay.js": "const fee = 1;\n" } });
  for (const title of ["Charge the fee <!channel>", "Refund the fee"]) {
    await repo.openPull({
      title,
      files: { "pay.js": `const fee = 1;\ncharge(fee);\n// ${title}\n\n\n\n\nrefund(fee);\n` },
    });
  }
  owner = await newPerson(browser);
  await open(owner, (await server.signInLink()).replace(proxy.url, installation.url));
  await owner
    .getByRole("region", { name: /Add something to review/ })
    .getByRole("textbox")
    .fill("acme/shop");
  await owner.keyboard.press("Enter");
  await expect(owner.getByText("Refund the fee")).toBeVisible();
});

test.afterAll(async ({ browser }) => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await installation.remove();
  await Promise.all([proxy, standIn, chat, model].map((each) => each.close()));
});

test("an invitation link lets one person in", async ({ browser }) => {
  await open(owner, direct("/settings/members"));
  await button(owner, "Create link").click();
  const link = await owner.getByRole("dialog").getByRole("textbox").inputValue();
  await button(owner, "Done").click();

  member = await newPerson(browser);
  await member.goto(link);
  await member.getByLabel("Your name").fill("Sample Member");
  await expectAccessible(member);
  await button(member, "Join").click();
  await expect(member).toHaveURL(proxied());
  await expect(owner.getByLabel("Role of Sample Member")).toHaveValue("member");

  await member.goto(link);
  await expect(member.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
});

test("actions work whatever the proxy does to Host", async () => {
  await open(member, proxied("/settings/connections"));
  for (const host of HOST_HANDLINGS) {
    proxy.settings.host = host;
    await member.getByLabel("Your GitHub login").fill(`host-${host}`);
    await button(member, "Save login").click();
    await expect(member.getByText(`You are host-${host} on GitHub`)).toBeVisible();
  }
  proxy.settings.host = "forwarded";
});

test("the requester and the chat hear that a review is ready", async () => {
  await open(owner, direct("/settings/notifications"));
  await owner.getByLabel("Webhook URL").fill(chat.url);
  await button(owner, "Save").click();
  await expect(owner.getByText("Webhook saved")).toBeVisible();
  await button(owner, "Test").click();
  await expect(owner.getByText("The test message was delivered")).toBeVisible();
  await expectAccessible(owner);

  let release = () => {};
  reviewersMayAnswer = new Promise((resolve) => (release = resolve));
  // A headless browser shows no notifications, so the page's are collected.
  const shown: string[] = [];
  await member.exposeFunction("collect", (text: string) => shown.push(text));
  await member.addInitScript(`window.Notification = class {
    static permission = "default";
    static requestPermission = async () => (this.permission = "granted");
    constructor(title, { body }) { collect(title + " " + body); }
  }`);
  for (const number of [1, 2]) {
    await open(member, proxied(reviewOf(number)));
    await button(member, "Ask AI").click();
    await expect(member.getByText("Not reviewed yet")).toBeHidden();
  }
  await member.getByRole("link", { name: "Inbox" }).first().click();
  await expect(member).toHaveURL(proxied());
  await button(member, "Notifications").click();
  await member.getByRole("menuitem", { name: "Turn on browser notifications" }).click();
  release();

  await button(member, "Notifications: 2 new").click();
  await expect(member).toHaveTitle(/^\(2\) Inbox/);
  await expect(button(owner, "Notifications")).toBeVisible();
  await expect.poll(() => shown).toContain("Review ready: Block acme/shop#2 Refund the fee");
  await expectAccessible(member);
  await member.getByRole("menuitem", { name: /Charge the fee/ }).click();
  await expect(member).toHaveTitle(/^\(1\) acme\/shop#1/);
  await expect.poll(() => chat.messages).toHaveLength(3);
  expect(chat.messages.join("\n")).toContain(`<${proxied(reviewOf(1))}|acme/shop#1> Charge the fee &lt;!channel&gt;`);
});

test("two people see each other's triage as it happens, and the audit log tells who did what", async () => {
  await open(owner, direct(reviewOf(1)));
  await triage(owner, "Charged twice", /^Resolve/);
  await expect(verdict(member)).toContainText("Hold");
  await triage(member, "Refund is unguarded", /^Dismiss/);
  await expect(verdict(owner)).toContainText("Ship");

  await open(owner, direct("/settings/audit"));
  const entries = owner.getByRole("region", { name: "Audit log" }).getByRole("listitem");
  await expect(entries.filter({ hasText: "Control Center finished the review." })).toHaveCount(2);
  await expectAccessible(owner);
  await owner.getByLabel("Topic").selectOption("Triage");
  await owner.getByLabel("Who").selectOption("Sample Member");
  await expect(entries).toHaveText([/Sample Member dismissed “Refund is unguarded”/]);
  await expect(entries.getByRole("link")).toHaveAttribute("href", /shop\/1\/review\?finding=/);
});

test("Publish and next goes on once the review is out", async () => {
  await button(member, "Publish to GitHub").click();
  await button(member, "Publish and next").click();
  await expect(member.locator("[data-sonner-toast]").getByText("Published")).toBeVisible();
  await expect(member).toHaveURL(proxied(reviewOf(2)));
  expect(standIn.requests("createReview")).toHaveLength(1);
  await expect(member).toHaveTitle(/^acme\/shop#2/);
});

test("GitHub admits an organization's member as a viewer, and tells a stranger why not", async ({ browser }) => {
  const { clientId, clientSecret } = await standIn.addOAuthClient(`${proxy.url}/api/auth/callback/github`);
  await standIn.setPerson({ id: 1, login: "sample-viewer", organizations: { acme: "active" } });
  await standIn.setPerson({ id: 2, login: "sample-stranger" });
  await open(owner, direct("/settings/members"));
  await button(owner, "Set up").click();
  await owner.getByLabel("GitHub address").fill(standIn.url);
  await owner.getByLabel("Client ID").fill(clientId);
  await owner.getByLabel("Client secret").fill(clientSecret);
  await button(owner, "Save").click();
  await owner.getByRole("radio", { name: "Organization" }).click();
  await owner.getByLabel("Organization’s name").fill("acme");
  await owner.getByLabel("Role", { exact: true }).selectOption("Viewer");
  await button(owner, "Invite").click();
  await expect(owner.getByText("Everyone in acme")).toBeVisible();
  await expectAccessible(owner);

  const [stranger, viewer] = [await newPerson(browser, "sample-stranger"), await newPerson(browser, "sample-viewer")];
  for (const page of [stranger, viewer]) {
    await page.goto(proxy.url);
    await page.getByRole("link", { name: "Sign in with GitHub" }).click();
  }
  await expect(stranger.getByText("That GitHub account is not invited")).toBeVisible();
  await expect(viewer).toHaveURL(proxied());
  await button(viewer, "Everyone else’s 2").click();
  await expect(viewer.getByText("Refund the fee")).toBeVisible();
  await expect(viewer.getByRole("button", { name: /^(Add|Refresh|Notifications)/ })).toHaveCount(0);

  await open(viewer, proxied(reviewOf(2)));
  await viewer.getByRole("article", { name: "Charged twice" }).getByRole("button").first().click();
  await expect(viewer.getByText("About: Charged twice")).toBeVisible();
  await expect(viewer.getByRole("button", { name: /^(Publish|Dismiss|Resolve|Confirm|Edit|Ask AI)\b/ })).toHaveCount(0);
  for (const page of ["members", "notifications", "connections"]) {
    await viewer.goto(proxied(`/settings/${page}`));
    await expect(viewer.getByRole("main").locator("button, input, select")).toHaveCount(0);
  }
  await expect(viewer.getByText("You are @sample-viewer")).toBeVisible();

  await open(viewer, proxied());
  await button(viewer, "Account: sample-viewer").click();
  await viewer.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(viewer).toHaveURL(`${proxy.url}/sign-in`);
});

test("creating the App sets sign-in up, for the members of the organization that owns it", async ({ browser }) => {
  const signInCard = owner.getByRole("region", { name: "Sign-in with GitHub" });
  await signInCard.getByRole("button", { name: "Remove" }).click();
  await owner.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(button(owner, "Set up")).toBeVisible();

  await open(owner, direct("/settings/bot"));
  await owner.getByLabel("Organization", { exact: true }).fill("acme");
  await expect(owner.getByText("A private App lets in only the organization’s members.")).toBeVisible();
  await expectAccessible(owner);
  await button(owner, "Create the App on GitHub").click();
  await owner.getByRole("link", { name: "Create GitHub App" }).click();
  await expect(owner.getByText("can sign in with GitHub through this App")).toBeVisible();
  await standIn.installApps();

  await standIn.setPerson({ id: 3, login: "colleague", organizations: { acme: "active" } });
  const [colleague, outsider] = [await newPerson(browser, "colleague"), await newPerson(browser, "sample-stranger")];
  for (const page of [colleague, outsider]) {
    await page.goto(proxy.url);
    await page.getByRole("link", { name: "Sign in with GitHub" }).click();
  }
  await expect(button(colleague, "Everyone else’s 2")).toBeVisible();
  await expect(outsider.getByText("Not Found")).toBeVisible();
  await open(owner, direct("/settings/members"));
});

test("removal ends an open stream and an open page at once", async () => {
  const cookie = (await member.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const stream = await fetch(`${installation.url}/api/w/main/events`, { headers: { cookie } });
  await button(owner, "More for Sample Member").click();
  await owner.getByRole("menuitem", { name: "Remove" }).click();
  await owner.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  expect(await stream.text()).toContain('"anything"');
  await expect(member).toHaveURL(`${proxy.url}/sign-in`);
});

test("a workspace is created, renamed and left for another", async () => {
  await button(owner, "Workspace: Main").click();
  await owner.getByRole("menuitem", { name: "New workspace" }).click();
  await owner.getByRole("dialog").getByLabel("Name").fill("Mobile");
  await button(owner, "Create").click();
  await expect(owner).toHaveURL(`${installation.url}/w/mobile`);
  await owner.getByRole("link", { name: "Settings" }).first().click();
  await owner.getByLabel("Name", { exact: true }).fill("Apps");
  await button(owner, "Rename").click();
  await button(owner, "Workspace: Apps").click();
  await owner.getByRole("menuitem", { name: "Main" }).click();
  await expect(owner).toHaveURL(direct());
});

test("Ctrl-C stops everything, though a page is open", async () => {
  server.process.kill("SIGINT");
  expect(await server.exitCode).toBe(0);
  expect(await installation.postgres.isRunning()).toBe(false);
  await expect(fetch(installation.url)).rejects.toThrow();

  const tooLate = installation.run(["login-link"]);
  expect(await tooLate.exitCode).toBe(2);
  expect(tooLate.output).toContain("is not running");
});
