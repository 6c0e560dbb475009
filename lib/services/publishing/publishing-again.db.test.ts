import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import type { Draft } from "@/lib/review/publish/draft";
import type { ScriptedReply } from "@/lib/sample/model/script";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { invoke } from "../registry";
import { advancePublication } from "./outbox";
import { BLOCKER, UNANCHORED, startPublishHarness } from "./testing/publish-harness";

const BUG = "charge(fee);";
const FIX = "chargeOnce(fee);";
const SECRET = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const REFUND = addFinding("The refund is never logged", { file_path: "pay.js", original_code: "refund(fee);" });

test("a fix is answered and resolved once, and its return reopens the same thread", async () => {
  let calls = [BLOCKER, REFUND];
  const script = panelScript({
    review: ({ turn }) => ({ calls: [...(turn === 1 ? calls : []), finish()] }),
    recheck: ({ turn, findings, prompt }): ScriptedReply => {
      const node_id = findings.find(({ title }) => title.includes("twice"))?.id;
      const closed = {
        node_id,
        status: "closed",
        summary: `Once now. ${SECRET}`,
        evidence: [{ path: "pay.js", quote: FIX }],
      };
      const reports = turn === 1 && calls.length === 0 && prompt.includes(FIX) && node_id;
      return { calls: [...(reports ? [{ name: "report_check", arguments: closed }] : []), finish()] };
    },
  });
  const { caller, pull, review } = await startReviewHarness({ script });
  async function reviewAndPublish(draft: Partial<Draft> = {}) {
    const { passId } = await review("light");
    const { fingerprint, writes } = await invoke(caller, "previewPublication", { passId, draft });
    const result = await invoke(caller, "publishReview", { passId, draft, fingerprint });
    if (result.status !== "started") throw new Error(result.status);
    while ((await advancePublication(result.publicationId)) !== null);
    return writes;
  }
  const push = (line: string, top = "") =>
    pull.push({ files: { "pay.js": `${top}const fee = 1;\n${line}\nrefund(fee);\n` } });
  await reviewAndPublish();

  calls = [];
  const head = await push(FIX);
  const previewed = (await reviewAndPublish()).find((write) => write.kind === "reply");
  const [fixed, open] = await pull.threads();
  expect(previewed?.body).toContain(`**Fixed** as of ${head.slice(0, 7)}. Once now.`);
  expect(previewed?.body).not.toContain(SECRET.slice(4));
  expect([fixed, open]).toMatchObject([
    { resolved: true, replies: [{ author: "reviewer", body: previewed?.body }] },
    { resolved: false, replies: [] },
  ]);
  expect(await pull.reviews()).toMatchObject([
    { state: "DISMISSED" },
    { body: expect.stringMatching(new RegExp(`Still open[^]*#discussion_r${open?.id}[^]*Fixed since[^]*twice`)) },
  ]);

  await push(FIX, "// Billing\n");
  expect(await reviewAndPublish()).toMatchObject([{ kind: "review", comments: [] }]);

  const { id } = await db().filing.findFirstOrThrow({
    where: { author: { workspaceId: caller.workspaceId }, priority: "P0" },
  });
  calls = [{ ...BLOCKER, arguments: Object.assign({ earlier_finding: id }, BLOCKER.arguments) }];
  await push(BUG, "// Billing\n");
  await reviewAndPublish();
  expect(await pull.threads()).toMatchObject([
    { resolved: false, replies: [{}, { body: expect.stringContaining("found this again") }] },
    { replies: [] },
  ]);
}, 90_000);

test("a person's comment holds its finding back, and an unrelated one does not", async () => {
  const { standIn, caller, passId, repo, pull, preview, publish, state } = await startPublishHarness([BLOCKER, REFUND]);
  await repo.setRole("colleague", "write");
  await pull.addInlineComment({ author: "stranger", path: "pay.js", line: 2, body: "The fee is charged twice." });
  const onLine = (line: number, body: string) =>
    pull.addInlineComment({ author: "colleague", path: "pay.js", line, body });
  const id = await onLine(2, "Isn't the fee charged twice here?");
  await onLine(3, "Could `refund` take the fee in cents?");
  expect((await preview()).candidates).toMatchObject([
    { hold: { url: `${pull.url}#discussion_r${id}` } },
    { hold: null },
  ]);
  await publish();
  expect((await pull.reviews()).at(-1)).toMatchObject({ event: "REQUEST_CHANGES", comments: [{ line: 3 }] });
  expect(await state()).toMatchObject({ action: "update", onlyHeldBack: true });

  // A 422 in words that we do not know still moves a finding into the body.
  const claim = { kind: "bug", priority: "P1", category: "security", title: "Mine", body: "", confidence: 1 } as const;
  await invoke(caller, "addFinding", { passId, claim, path: "pay.js", lines: { side: "head", start: 1, end: 1 } });
  standIn.injectFault("createReview", { kind: "status", status: 422, message: "Something new" });
  await publish();
  expect((await pull.reviews()).at(-1)).toMatchObject({
    comments: [],
    body: expect.stringContaining("#### P1 · Mine"),
  });
});

describe("the update after a person resolved a posted finding", () => {
  async function resolved() {
    const harness = await startPublishHarness([BLOCKER, UNANCHORED]);
    const { caller, passId, findings } = harness;
    await harness.publish();
    await invoke(caller, "triageReview", { passId, steps: [{ type: "resolve", findingId: findings[0]?.id ?? "" }] });
    return { ...harness, notices: async () => (await harness.state()).delivered?.notices };
  }

  test("names them, once, though the answers to the reply and to resolving are lost", async () => {
    const { caller, standIn, pull, publish, notices } = await resolved();
    standIn.injectFault("createReply", { kind: "bad-gateway", when: "after-storing" });
    void standIn.injectFault("graphql", { kind: "hold", when: "after-storing" }).struck.then(() => {
      standIn.releaseFaults();
      standIn.injectFault("graphql", { kind: "cut", when: "after-storing" });
    });
    await publish();
    expect(await pull.threads()).toMatchObject([
      { resolved: true, replies: [{ body: expect.stringContaining(`**Resolved** by ${caller.name}`) }] },
    ]);
    expect(standIn.requests("graphql").map(({ status }) => status)).toEqual([200, 499, 200]);
    expect([standIn.requests("createReply").length, await notices()]).toEqual([1, []]);
  });

  test("lets the reply stand where it may not resolve, and says what that needs", async () => {
    const { caller, standIn, pull, publish, notices, passStatus } = await resolved();
    const secret = await standIn.addUser("reviewer", { permissions: { contents: "read", pull_requests: "write" } });
    await invoke(caller, "saveGitHubConnection", { address: standIn.apiUrl, kind: "token", secret });
    await publish();
    expect(await pull.threads()).toMatchObject([{ resolved: false, replies: [{}] }]);
    expect([await passStatus(), await notices()]).toEqual(["completed", [expect.stringContaining("Contents: write")]]);
  });

  test("needs no permission for a thread that someone resolved already", async () => {
    const { standIn, pull, publish } = await resolved();
    await pull.setThreadResolved((await pull.threads())[0]?.id ?? 0, true);
    await publish();
    expect(standIn.requests("graphql")).toMatchObject([{ body: { query: expect.stringMatching(/^query/) } }]);
  });

  test("leaves the thread open when its reply is refused", async () => {
    const { standIn, pull, publish, notices, passStatus } = await resolved();
    standIn.injectFault("createReply", { kind: "status", status: 404, message: "Not Found" });
    await publish();
    expect(await pull.threads()).toMatchObject([{ resolved: false, replies: [] }]);
    expect([await passStatus(), await notices()]).toEqual(["completed", [expect.stringContaining("got no reply")]]);
  });

  test("does not repeat a reply that turns up after a person stopped looking", async () => {
    const { caller, standIn, pull, press, drive, publish } = await resolved();
    const publicationId = await press();
    standIn.injectFault("createReply", { kind: "cut", when: "after-storing" });
    const lag = standIn.injectFault("listReviewComments", { kind: "hide-newest" }, { times: Infinity });
    await drive(publicationId, 6);
    await db().outbound.updateMany({ where: { publicationId, state: "sending" }, data: { attemptedAt: new Date(0) } });
    await invoke(caller, "stopPublishing", { publicationId });
    lag.release();
    await publish();
    await publish();
    expect(await pull.threads()).toMatchObject([{ resolved: true, replies: [{}] }]);
  });
});
