import { describe, expect, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { markedFindings } from "@/lib/review/publish/testing/markdown";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { publishWorkflow } from "@/lib/worker/workflows/publish";
import { advancePublication } from "./outbox";
import { BLOCKER, startPublishHarness } from "./testing/publish-harness";

type Harness = Awaited<ReturnType<typeof startPublishHarness>>;

const LONG = ["First", "Second", "Third"].map((title) => addFinding(title, { body: `${title} word. `.repeat(3000) }));
const MAY_NOT_APPROVE = {
  kind: "status",
  status: 422,
  errors: ["GitHub Actions is not permitted to approve pull requests."],
};

async function stopAfterAWhile({ caller }: Harness, publicationId: string) {
  await db().outbound.updateMany({ where: { publicationId, state: "sending" }, data: { attemptedAt: new Date(0) } });
  await invoke(caller, "stopPublishing", { publicationId });
}

describe("when GitHub refuses", () => {
  test("an anchor, the review goes again with every finding in the body", async () => {
    const { standIn, pull, publish, findings, state } = await startPublishHarness();
    standIn.injectFault("createReview", { kind: "refuse-anchors" });
    await publish();
    const reviews = await pull.reviews();
    expect(reviews).toMatchObject([{ event: "REQUEST_CHANGES", comments: [] }]);
    expect(markedFindings(reviews[0]?.body ?? "")).toEqual(findings.map(({ id }) => id));
    expect((await state()).delivered?.notices).toEqual([expect.stringContaining("every finding is in the")]);
  });

  test("the event and then an anchor, it stays a comment that states the verdict", async () => {
    const { standIn, pull, publish } = await startPublishHarness();
    standIn.injectFault("createReview", { ...MAY_NOT_APPROVE, kind: "status" });
    standIn.injectFault("createReview", { kind: "refuse-anchors" });
    await publish();
    expect(await pull.reviews()).toMatchObject([{ event: "COMMENT", body: expect.stringMatching(/^## .*: Block/) }]);
    expect(standIn.requests("createReview")).toHaveLength(3);
  });

  test("outright, the pass awaits approval again with the cause, and can be published later", async () => {
    const { standIn, pull, publish, state, passStatus } = await startPublishHarness();
    const message = "Resource not accessible by personal access token";
    standIn.injectFault("createReview", { kind: "status", status: 403, message });
    await publish();
    expect(await passStatus()).toBe("awaiting_approval");
    expect(await state()).toMatchObject({
      action: "publish",
      problem: expect.stringContaining("Pull requests: write"),
    });
    await publish();
    expect(await pull.reviews()).toHaveLength(1);
    expect(await state()).toMatchObject({ action: null, problem: null });
  });

  test("50 findings with a rate limit, one review follows the wait", async () => {
    const lines = Array.from({ length: 50 }, (_, i) => `step${i}();`);
    const { standIn, pull, press, drive, state } = await startPublishHarness(
      lines.map((code, i) => addFinding(`Step ${i} fails`, { file_path: "steps.js", original_code: code })),
      { pull: { title: "Add steps", files: { "steps.js": lines.join("\n") } } },
    );
    standIn.injectFault("createReview", { kind: "rate-limit", retryAfterSeconds: 90 });
    const id = await press();
    expect(await advancePublication(id)).toBe(90_000);
    expect((await state()).latest).toMatchObject({ holdUp: "rate_limited", canStop: true });
    await drive(id);
    const [review, ...others] = await pull.reviews();
    expect([review?.comments.length, markedFindings(review?.body ?? "").length, others]).toEqual([30, 20, []]);
  });

  test("a follow-up, an update sends just the findings that are missing", async () => {
    const { standIn, pull, publish, findings, state } = await startPublishHarness(LONG);
    standIn.injectFault("createIssueComment", { kind: "status", status: 403, message: "The conversation is locked" });
    await publish();
    expect(await state()).toMatchObject({ action: "update", problem: expect.stringContaining("locked") });
    await publish();
    const posts = [...(await pull.reviews()), ...(await pull.issueComments())];
    expect(posts.flatMap(({ body }) => markedFindings(body))).toEqual(findings.map(({ id }) => id));
  });

  test("a dismissal, the update is published and says what still stands", async () => {
    const { standIn, publish, triage, state, passStatus } = await startPublishHarness();
    await publish();
    await triage("dismiss", 0);
    standIn.injectFault("dismissReview", { kind: "status", status: 403, message: "The branch is protected" });
    await publish();
    expect(await passStatus()).toBe("completed");
    expect((await state()).delivered?.notices).toEqual([expect.stringContaining("change request still stands")]);
  });
});

test.each<[string, (harness: Harness) => Promise<unknown>]>([
  ["a finding is dismissed", ({ triage }) => triage("dismiss", 1)],
  ["the head moves", ({ pull }) => pull.push({ files: { "new.js": "x\n" } })],
  ["the pull request closes", ({ pull }) => pull.close()],
  [
    "the token becomes someone else's",
    async ({ standIn, caller }) => {
      const secret = await standIn.addUser("other");
      await invoke(caller, "saveGitHubConnection", { address: standIn.apiUrl, kind: "token", secret });
    },
  ],
])("nothing is sent when %s between two attempts", async (_, change) => {
  const harness = await startPublishHarness();
  harness.standIn.injectFault("createReview", { kind: "rate-limit", retryAfterSeconds: 1 });
  const id = await harness.press();
  await advancePublication(id);
  await change(harness);
  await harness.drive(id);
  expect(await harness.pull.reviews()).toEqual([]);
  expect(await harness.state()).toMatchObject({ action: "publish", latest: { status: "outdated" } });
});

describe("when the outcome is unknown", () => {
  test("a worker that was frozen after its claim does not send what a person may have published again", async () => {
    const { standIn, press, drive, state } = await startPublishHarness();
    const id = await press();
    const now = Date.now;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + 31_000);
    await drive(id, 2);
    clock.mockRestore();
    expect(standIn.requests("createReview")).toEqual([]);
    expect((await state()).latest).toMatchObject({ status: "sending", holdUp: "unclear" });
  });

  test.each(["bad-gateway", "cut"] as const)(
    "%s after storing leaves one review, however the list lags",
    async (kind) => {
      const { standIn, pull, press, drive, state, passStatus } = await startPublishHarness();
      const id = await press();
      standIn.injectFault("createReview", { kind, when: "after-storing" });
      standIn.injectFault("listReviews", { kind: "hide-newest" }, { times: 3 });
      await drive(id, 3);
      expect((await state()).latest).toMatchObject({ status: "sending", holdUp: "unclear", canStop: false });
      await drive(id);
      expect(await passStatus()).toBe("completed");
      expect(await pull.reviews()).toHaveLength(1);
      expect((await state()).delivered?.url).toContain("pullrequestreview");
    },
  );

  test("a worker that takes over from one that hangs mid-request finds the review", async () => {
    const { standIn, press, drive, passStatus } = await startPublishHarness();
    const id = await press();
    const held = standIn.injectFault("createReview", { kind: "hold", when: "after-storing" });
    const hanging = advancePublication(id);
    await held.struck;
    await drive(id);
    expect(await passStatus()).toBe("completed");
    held.release();
    await hanging;
    expect(standIn.requests("createReview")).toHaveLength(1);
  });

  test("two workers at once send each write once, a lost follow-up included", async () => {
    const { standIn, pull, press, drive, preview } = await startPublishHarness(LONG);
    const { writes } = await preview();
    standIn.injectFault("createIssueComment", { kind: "bad-gateway", when: "after-storing" });
    const id = await press();
    await Promise.all([drive(id, Infinity), drive(id, Infinity)]);
    const posts = [...(await pull.reviews()), ...(await pull.issueComments())];
    expect(writes).toHaveLength(3);
    expect(posts.map(({ body }) => body)).toEqual(writes.map(({ body }) => body));
  });

  test("it is never resent by itself, and a copy of its marker from someone else proves nothing", async () => {
    const harness = await startPublishHarness([BLOCKER]);
    const { standIn, pull, caller } = harness;
    const { writes } = await harness.preview();
    await pull.addReview({ author: "forger", state: "COMMENTED", body: writes[0]?.body ?? "" });
    standIn.injectFault("createReview", { kind: "bad-gateway", when: "before-storing" });
    const id = await harness.press();
    expect(await harness.drive(id, 6)).toHaveLength(6);
    expect(standIn.requests("createReview")).toHaveLength(1);
    await expect(invoke(caller, "stopPublishing", { publicationId: id })).rejects.toThrow("Give it a minute");

    await stopAfterAWhile(harness, id);
    expect(await advancePublication(id)).toBeNull();
    await harness.publish();
    expect((await pull.reviews()).map(({ author }) => author)).toEqual(["forger", "reviewer"]);
  });

  test.each<[string, (harness: Harness, id: string) => Promise<unknown>]>([
    ["a person stops looking", ({ caller }, publicationId) => invoke(caller, "stopPublishing", { publicationId })],
    ["its workflow fails", (_, id) => publishWorkflow.fail(id, "It broke.")],
  ])("a review that was found just before %s is published, and no update is offered", async (_, giveUp) => {
    const harness = await startPublishHarness();
    const id = await harness.press();
    harness.standIn.injectFault("createReview", { kind: "cut", when: "after-storing" });
    await advancePublication(id);
    await db().outbound.updateMany({ where: { publicationId: id }, data: { attemptedAt: new Date(0) } });
    await advancePublication(id);
    await giveUp(harness, id);
    expect(await harness.passStatus()).toBe("completed");
    expect(await harness.state()).toMatchObject({ action: null, problem: null, latest: { status: "published" } });
  });

  test("a review that shows up after a person stopped looking is not sent again", async () => {
    const harness = await startPublishHarness();
    const id = await harness.press();
    harness.standIn.injectFault("createReview", { kind: "bad-gateway", when: "after-storing" });
    await advancePublication(id);
    await stopAfterAWhile(harness, id);
    expect(await harness.passStatus()).toBe("awaiting_approval");
    await harness.publish();
    expect(await harness.pull.reviews()).toHaveLength(1);
    expect(await harness.state()).toMatchObject({
      action: null,
      delivered: { id },
      problem: expect.stringMatching(/did reach/),
    });
  });
});
