import { once } from "node:events";
import { request } from "node:http";
import type { StandInGitHub, StandInPull } from "@/lib/sample/github";
import {
  commentEvent,
  pullEvent,
  signed,
  threadEvent,
  type WebhookEvent,
} from "@/lib/sample/github/testing/deliveries";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { test as base, expect, expectAccessible } from "./support/test";

const SECRET = "a-secret-of-some-length";
const BLOCKER = addFinding("The fee is charged twice", {
  priority: "P0",
  file_path: "pay.js",
  original_code: "charge(fee);",
});
const script = panelScript({
  review: () => ({ calls: [BLOCKER, finish()] }),
  answer: () => ({ calls: [finish("Checkout has charged it already.")] }),
});

const test = base.extend<{ shop: { gitHub: StandInGitHub; pull: StandInPull } }>({
  shop: async ({ workspace }, use) => {
    const [gitHub, model] = await Promise.all([startTemporaryStandIn(), startScriptedModel(script)]);
    await workspace.invoke("saveModelConnection", { baseUrl: model.baseUrl, model: SCRIPTED_MODEL });
    const repo = await gitHub.createRepository({
      owner: "acme",
      name: "shop",
      files: { "pay.js": "const fee = 1;\n" },
    });
    const pull = await repo.openPull({
      title: "Charge the fee",
      files: { "pay.js": "const fee = 1;\ncharge(fee);\n" },
    });
    await repo.setRole("maintainer", "write");
    await use({ gitHub, pull });
    await Promise.all([gitHub.close(), model.close()]);
  },
});

const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 30_000, intervals: [200] });
const botsSay = (comments: { author: string; body: string }[]) =>
  comments.filter(({ author }) => author.endsWith("[bot]")).map(({ body }) => body);

test("an App is created in the browser, and its bot works by webhook", async ({ page, workspace, shop }) => {
  const { gitHub, pull } = shop;
  await page.goto(`${workspace.url}/settings/bot`);
  await page.getByLabel("Organization").fill("acme");
  await page.getByRole("checkbox", { name: /Report a check run/ }).click();
  await page.getByText("GitHub Enterprise").click();
  await page.getByLabel("Enterprise URL").fill(gitHub.url);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create the App on GitHub" }).click();
  await expect(page).toHaveURL(/\/organizations\/acme\/settings\/apps\/new/);
  await page.getByRole("link", { name: "Create GitHub App" }).click();
  await expect(page.getByText("The App is created")).toBeVisible();
  const [{ slug }] = (await gitHub.state()).apps;
  const install = page.getByRole("link", { name: "Install on repositories" });
  await expect(install).toHaveAttribute("href", `${gitHub.url}/github-apps/${slug}/installations/new`);
  await gitHub.installApps();

  await page.getByText("Set up the webhook by hand").click();
  await page.getByLabel("Webhook secret").fill(SECRET);
  await page.getByRole("button", { name: "Save secret" }).click();
  await expect(page.getByText("no delivery yet")).toBeVisible();
  const hook = await page.getByLabel("Webhook URL").inputValue();
  const deliver = async (event: WebhookEvent) => (await fetch(hook, await signed(event, SECRET))).status;

  const mention = await pull.comment({ author: "maintainer", body: `@${slug} review light` });
  expect([await deliver(commentEvent(pull.ref, mention)), await deliver(commentEvent(pull.ref, mention))]).toEqual([
    202, 200,
  ]);
  await expect(page.getByRole("region", { name: "Recent requests" })).toContainText("Started a review.");
  await expectAccessible(page);
  await eventually(() => pull.checkRuns()).toMatchObject([
    { conclusion: null, title: "Waiting for a person to publish" },
  ]);
  // The reply and the check run are sent side by side.
  await eventually(async () => botsSay(await pull.issueComments())).toHaveLength(1);
  const [reply, ...more] = botsSay(await pull.issueComments());
  expect([more, await pull.reviews(), await pull.reactions(mention.id)]).toEqual([[], [], ["eyes"]]);

  await page.goto(/Control Center\]\(<(.+?)>\)/.exec(reply)?.[1] ?? "");
  await expect(page.getByText(BLOCKER.arguments.title).first()).toBeVisible();
  const review = await workspace.invoke("getReview", { owner: "acme", repo: "shop", number: 1 });
  const passId = review?.pass.id ?? "";
  const { fingerprint } = await workspace.invoke("previewPublication", { passId });
  await workspace.invoke("publishReview", { passId, fingerprint });
  await eventually(() => pull.checkRuns()).toMatchObject([{ conclusion: "failure" }]);

  const [{ id: replyTo }] = await pull.threads();
  const body = `@${slug} dismiss charge is idempotent`;
  await deliver(commentEvent(pull.ref, await pull.comment({ author: "maintainer", body, replyTo })));
  await pull.setThreadResolved(replyTo, true);
  await deliver(threadEvent(pull.ref));
  await eventually(async () => botsSay((await pull.threads())[0].replies)).toHaveLength(1);
  await page.goto(`${workspace.url}/pr/acme/shop/1/review?finding=${review?.ledger.filings[0].id}`);
  await expect(page.getByRole("link", { name: "Dismissed on GitHub by maintainer" })).toBeVisible();
  await expect(page.getByText("charge is idempotent")).toBeVisible();
  await expect(page.getByRole("article", { name: /^Thread on/ })).toContainText("Resolved");

  await pull.edit({ title: "Charge the fee once" });
  await deliver(pullEvent(pull.ref));
  await expect(page.getByRole("heading", { name: /Charge the fee once/ })).toBeVisible();
});

test("with no webhook, polling finds a label and a question", async ({ page, workspace, shop }) => {
  const { gitHub, pull } = shop;
  const { appId, privateKey } = await gitHub.addApp({ slug: "helper" });
  await workspace.invoke("saveGitHubConnection", { address: gitHub.url, kind: "app", appId, secret: privateKey });
  await workspace.invoke("addToInbox", { reference: "acme/shop" });
  await page.goto(`${workspace.url}/settings/bot`);
  await page.getByRole("switch", { name: "Report a check run" }).click();
  await expect(page.getByText('The App lacks "Checks: write"')).toBeVisible();
  await page.getByRole("switch", { name: "Answer mentions and the label" }).click();
  await expect(page.getByText("1 watched repository")).toBeVisible();

  await pull.addLabel("ai-review", "maintainer");
  await pull.comment({ author: "maintainer", body: "@helper is the fee charged twice?" });
  await pull.comment({ author: "outsider", body: "@helper review" });
  await page.getByRole("button", { name: "Poll now" }).click();
  await eventually(async () => botsSay(await pull.issueComments())).toEqual(
    expect.arrayContaining([
      expect.stringContaining("started a review"),
      expect.stringContaining("charged it already"),
    ]),
  );
  await expect(page.getByRole("listitem").filter({ hasText: "outsider" })).toContainText("no write permission");
  expect(botsSay(await pull.issueComments())).toHaveLength(2);
});

test("bad signatures, oversized bodies and a flood are refused, and GitHub still gets through", async ({
  workspace,
}) => {
  await workspace.invoke("setWebhookSecret", { secret: SECRET });
  const { url } = (await workspace.invoke("getBot", {})).webhook;
  const ping = { name: "ping", payload: { zen: "Keep it simple." } };
  const genuine = await signed(ping, SECRET);
  const status = async (init: RequestInit) => (await fetch(url, init)).status;

  expect(await status({ ...genuine, headers: {} })).toBe(401);
  expect(await status({ ...genuine, body: `${genuine.body} ` })).toBe(401);
  expect(await status({ ...genuine, headers: { ...genuine.headers, "x-hub-signature-256": "nonsense" } })).toBe(401);
  // Neither request is ever finished, so only a refusal that does not wait for the end can answer it.
  const unfinished = async (headers: object, bytes: number) => {
    const sending = request(url, { method: "POST", headers: { ...genuine.headers, ...headers }, agent: false });
    sending.on("error", () => undefined).write("x".repeat(bytes));
    const [response] = await once(sending, "response");
    sending.destroy();
    return response.statusCode;
  };
  expect(await unfinished({ "content-length": 3_000_000 }, 1)).toBe(413);
  expect(await unfinished({}, 2 * 1024 * 1024 + 1)).toBe(413);

  const forged = await signed(ping, "another-secret");
  const flood: number[] = [];
  for (let n = 0; n < 40; n++) {
    flood.push(await status({ ...forged, headers: { ...forged.headers, "x-forwarded-for": "127.0.0.9" } }));
  }
  expect(flood).toEqual([...Array(30).fill(401), ...Array(10).fill(429)]);
  expect(await status(genuine)).toBe(200);
});
