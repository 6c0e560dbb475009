import { expect, onTestFinished, test, vi } from "vitest";
import { run } from "@/lib/cli/review/testing/run-review";
import { temporaryDir } from "@/lib/git/testing/fixture-repo";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import type { ReviewOptions } from "./review";

const CODE = "charge(customer, fee * 2);\nrefund(customer);\n";
const on = (title: string, original_code: string, fields: object = {}) =>
  addFinding(title, { file_path: "pay.js", original_code, ...fields });

async function pullRequest() {
  const gitHub = await startTemporaryStandIn();
  onTestFinished(() => gitHub.close());
  const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: { README: "" } });
  const pull = await repo.openPull({ title: "Pay", files: { "pay.js": CODE } });
  vi.stubEnv("GITHUB_API_URL", gitHub.apiUrl);
  vi.stubEnv("GH_TOKEN", await gitHub.addUser("reviewer"));

  /** Each from an empty data folder. */
  function publish(
    calls: ReturnType<typeof addFinding>[],
    options: Partial<ReviewOptions> = {},
    meanwhile?: () => Promise<unknown>,
  ) {
    vi.stubEnv("CONTROL_CENTER_HOME", temporaryDir());
    const script = panelScript({ review: async () => (await meanwhile?.(), { calls: [...calls, finish()] }) });
    return run(script, { publish: true, selection: "all_open", ...options }, pull.url);
  }
  const received = async () =>
    (await pull.reviews()).map(({ state, comments }) => [
      state,
      ...comments.map(({ body }) => /#### P\d · (.*)/.exec(body)?.[1]),
    ]);
  return { gitHub, pull, publish, received };
}

test("three pushes, reviewed with no memory, repeat no comment", async () => {
  const { pull, publish, received } = await pullRequest();
  const unplaced = addFinding("Nothing tests a declined card", { priority: "P2" });
  await publish([on("Charges twice", "charge(customer, fee * 2);"), unplaced]);

  await pull.push({ files: { "pay.js": `a();\nb();\nc();\n${CODE}` } });
  await publish([on("料金が二重に請求される", "fee * 2"), on("Refunds everything", "refund(customer);"), unplaced]);

  await pull.push({ files: { "pay.js": null, "billing.js": CODE } });
  await publish([
    on("The fee is doubled", "fee * 2", { file_path: "billing.js" }),
    on("Too much is refunded", "refund(customer);", { file_path: "billing.js" }),
    unplaced,
  ]);

  expect(await received()).toEqual([
    ["COMMENTED", "Charges twice"],
    ["COMMENTED", "Refunds everything"],
  ]);
  expect((await pull.reviews()).map(({ body }) => body.includes("About: Nothing tests"))).toEqual([true, false]);
});

test("by default it posts only what was confirmed, never approves, and withdraws its change request", async () => {
  const { pull, publish, received } = await pullRequest();
  expect(
    (await publish([on("Charges twice", "fee * 2", { priority: "P0" })], { selection: "consensus" })).exitCode,
  ).toBe(1);
  expect((await pull.reviews())[0].body).toContain("Charges twice");
  await publish([]);
  await publish([], { approveOnShip: true });
  expect(await received()).toEqual([["DISMISSED"], ["COMMENTED"], ["APPROVED"]]);
});

test("a refused anchor and then a 502 after storing leave one review, with the finding in its body", async () => {
  const { gitHub, pull, publish } = await pullRequest();
  gitHub.injectFault("createReview", { kind: "refuse-anchors" });
  gitHub.injectFault("createReview", { kind: "bad-gateway", when: "after-storing" });
  await publish([on("Charges twice", "fee * 2")]);
  expect(await pull.reviews()).toMatchObject([{ comments: [], body: expect.stringContaining("About: Charges twice") }]);
});

test("a diff that is too large for GitHub to list still gets its inline comment", async () => {
  const { gitHub, publish, received } = await pullRequest();
  gitHub.injectFault("listFiles", { kind: "huge-diff" });
  await publish([on("Charges twice", "fee * 2")]);
  expect(await received()).toEqual([["COMMENTED", "Charges twice"]]);
});

test("nothing is posted after a push during the review, and nothing is reviewed without a token", async () => {
  const { pull, publish, received } = await pullRequest();
  await publish([], { approveOnShip: true }, () => pull.push({ files: { "late.js": "late();\n" } }));
  expect(await received()).toEqual([]);
  vi.stubEnv("GH_TOKEN", "");
  await expect(publish([])).rejects.toThrow(/--publish needs GH_TOKEN/);
});

test("a defect that is back reopens the thread that calls it fixed, once", async () => {
  const { pull, publish } = await pullRequest();
  const calls = [on("Charges twice", "fee * 2")];
  await publish(calls);
  const id = (await pull.threads())[0]?.id ?? 0;
  const body = `**Fixed** as of abcdef0.\n\n<!-- control-center:v1 write=pass.1.reply-${id} -->`;
  await pull.comment({ author: "app[bot]", replyTo: id, body });
  await pull.setThreadResolved(id, true);
  await publish(calls, { trust: ["app[bot]"] });
  await publish(calls, { trust: ["app[bot]"] });
  expect(await pull.threads()).toMatchObject([
    { resolved: false, replies: [{ body }, { body: expect.stringContaining("**Reopened.**") }] },
  ]);
});

test("a rate limit is waited out, and a refusal fails the command with its cause", async () => {
  const { gitHub, publish } = await pullRequest();
  gitHub.injectFault("createReview", { kind: "rate-limit", retryAfterSeconds: 1 });
  gitHub.injectFault("createReview", {
    kind: "status",
    status: 403,
    message: "Resource not accessible by integration",
  });
  await expect(publish([])).rejects.toThrow(/Nothing was sent.*Pull requests: write/);
  expect(gitHub.requests("createReview")).toHaveLength(2);
});
