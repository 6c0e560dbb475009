import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { braintrustReportSchema } from "@/lib/review/panels/braintrust";
import type { JuryTopic } from "@/lib/review/panels/jury-subject";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { SAMPLE_CONVERSATION_TITLE } from "@/lib/sample/decisions/conversation";
import { panelAnswer } from "@/lib/sample/decisions/panel-answers";
import { WRONG_KEY, addFinding, castVote, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { cancel, retry, work } from "@/lib/services/testing/runs";

const sit = (panelId: string, attempt = 1, signal?: AbortSignal) => work(panelId, signal, attempt);

test("the policy convenes a jury on a doubtful Block, which advises and is counted", async () => {
  const crash = new AbortController();
  const { caller, review, assessment, model } = await startReviewHarness({
    script: panelScript({
      review: () => ({
        calls: [addFinding("Twice", { priority: "P0", file_path: "pay.js", original_code: "charge(fee);" }), finish()],
      }),
      async vote({ role }) {
        if (role !== "User" || crash.signal.aborted)
          return { calls: [castVote(role === "User" ? "CONDITIONAL" : "PASS")] };
        await expect
          .poll(() => db().agentRun.count({ where: { node: "jury", status: "finished" } }), { timeout: 60_000 })
          .toBe(2);
        crash.abort();
        return { cut: true };
      },
    }),
  });
  await invoke(caller, "updatePolicy", { juryOnDoubt: true });
  const { passId, findings } = await review("light");
  await work(passId);
  const [panel, ...others] = await invoke(caller, "listJuries", { passId });
  expect([panel?.topic, others]).toEqual([`finding:${findings[0]?.id}`, []]);

  const panelId = panel!.id;
  await sit(panelId, 1, crash.signal);
  await sit(panelId);
  expect(model.requests.filter(({ tools }) => tools.includes("cast_vote"))).toHaveLength(4);
  expect((await invoke(caller, "getPanel", { panelId })).report).toMatchObject({
    result: "PASS_WITH_NOTES",
    changedDirection: true,
  });
  expect((await assessment(passId)).verdict.outcome).toBe("block");
  expect((await invoke(caller, "getInsights", {})).juries).toEqual({ decided: 1, changedDirection: 1, unanimous: 0 });
  await expect(retry(caller, panelId)).rejects.toThrow("has finished");

  expect([
    await invoke(caller, "fileJuryIssues", { panelId }),
    await invoke(caller, "fileJuryIssues", { panelId }),
  ]).toEqual([{ filed: 1 }, { filed: 0 }]);
  expect((await assessment(passId)).findings[1]).toMatchObject({
    priority: "P1",
    path: "pay.js",
    bucket: "unconfirmed",
  });
});

test("forks inherit what the lead read, and the lead goes on from the report as it was overruled", async () => {
  const { caller, model } = await startReviewHarness({
    script(request) {
      const turn = readAgentTurn(request);
      return turn.task === "reply" && turn.turn === 1
        ? { calls: [{ name: "read_file", arguments: { path: "pay.js" } }] }
        : panelAnswer(turn)!;
    },
  });
  const [repository] = await invoke(caller, "listRepositories", {});
  const { conversationId } = await invoke(caller, "startConversation", {
    repositoryId: repository?.id,
    start: { text: SAMPLE_CONVERSATION_TITLE },
  });
  await expect(invoke(caller, "askBraintrust", { conversationId })).rejects.toThrow("still being answered");
  await sit((await invoke(caller, "getConversation", { conversationId })).turns[0]!.id);
  const discussion = model.requests.splice(0).at(-1)!.messages;
  expect(discussion.at(-1)?.text).toContain("const fee = 1;");

  const { panelId } = await invoke(caller, "askBraintrust", { conversationId });
  await cancel(caller, panelId);
  await retry(caller, panelId);
  await sit(panelId, 1);
  expect(model.requests).toEqual([]);
  await sit(panelId, 2);
  for (const { messages } of model.requests) expect(messages.slice(0, discussion.length)).toEqual(discussion);

  await invoke(caller, "overruleItem", { panelId, item: "3.1", decision: "adopted" });
  await sit((await invoke(caller, "sendMessage", { conversationId, text: "So?" })).panelId);
  expect(model.requests.at(-1)?.messages.at(-2)?.text).toContain(`(low, adopted by ${caller.name})`);

  await invoke(caller, "deleteConversation", { conversationId });
  expect(await db().blob.count({ where: { workspaceId: caller.workspaceId } })).toBe(0);
});

async function juryOnVerdict(vote: () => ReturnType<typeof castVote>) {
  const on = (title: string, original_code: string) => addFinding(title, { file_path: "pay.js", original_code });
  const harness = await startReviewHarness({
    script: panelScript({
      review: () => ({ calls: [on("Twice", "charge(fee);"), on("A flat fee", "const fee = 1;"), finish()] }),
      vote: () => ({ calls: [vote()] }),
    }),
  });
  const { caller, assessment } = harness;
  const { passId, findings } = await harness.review("light");
  async function ask(topic: JuryTopic = { on: "verdict" }) {
    const { panelId } = await invoke(caller, "askJury", { passId, topic });
    await sit(panelId);
    return { panelId, followUp: async () => (await invoke(caller, "getPanel", { panelId })).followUp! };
  }
  const statuses = async () => (await assessment(passId)).findings.map(({ status }) => status);
  return { caller, passId, ids: findings.map(({ id }) => id), ask, statuses };
}

test("a jury dismisses only what it saw, all in one act that one command takes back", async () => {
  const { caller, passId, ids, ask, statuses } = await juryOnVerdict(() => castVote("PASS"));
  const { panelId, followUp } = await ask();
  const onFinding = await ask({ on: "finding", findingId: ids[0]! });
  expect(await followUp()).toEqual({ outOfDate: false, dismissibleIds: ids, unfiled: 0 });
  await invoke(caller, "followJury", { panelId, findingIds: ids });
  expect(await statuses()).toEqual(["dismissed", "dismissed"]);
  await invoke(caller, "unfollowJury", { panelId, findingIds: ids });
  expect([await statuses(), (await followUp()).outOfDate]).toEqual([["open", "open"], false]);

  const claim = { kind: "bug", priority: "P0", category: "security", title: "Leak", body: "", confidence: 1 } as const;
  const { findingId } = await invoke(caller, "addFinding", { passId, claim, path: "pay.js", lines: null });
  expect(await followUp()).toMatchObject({ outOfDate: true, dismissibleIds: [] });
  await expect(invoke(caller, "followJury", { panelId, findingIds: [findingId] })).rejects.toThrow("has changed");
  expect((await onFinding.followUp()).outOfDate).toBe(false);

  await invoke(caller, "triageReview", {
    passId,
    steps: [{ type: "edit", findingId: ids[0]!, edit: { priority: "P0" } }],
  });
  expect([(await followUp()).dismissibleIds, (await onFinding.followUp()).outOfDate]).toEqual([[], true]);
});

test("an issue is filed once, whichever jury or reviewer said it first, and the filing can be taken back", async () => {
  const issue = (location: string, text: string, more = {}) => ({
    location,
    issue: text,
    severity: "high",
    fix: "",
    ...more,
  });
  let issues = [
    issue("pay.js:1", "The currency is never stated"),
    issue("pay.js:1", "A flat fee"),
    issue("pay.js:2", "Billed double", { claimed: true }),
  ];
  const { caller, ask, statuses } = await juryOnVerdict(() => ({
    name: "cast_vote",
    arguments: { vote: "FAIL", reason: "No.", issues },
  }));
  const file = async ({ panelId }: { panelId: string }) => (await invoke(caller, "fileJuryIssues", { panelId })).filed;
  const first = await ask();
  expect([await file(first), await file(first)]).toEqual([1, 0]);
  issues = [
    issue("pay.js:1-2", "The currency is never stated here"),
    issue("pay.js:2", "The currency is never stated"),
  ];
  const second = await ask();
  expect(await file(second)).toBe(1);
  for (const { panelId } of [second, first]) await invoke(caller, "unfileJuryIssues", { panelId });
  expect([(await statuses()).length, (await first.followUp()).unfiled]).toEqual([2, 1]);
});

test("what a person overruled lasts through a braintrust's retries", async () => {
  let failing = "";
  const { caller } = await startReviewHarness({
    script(request) {
      const turn = readAgentTurn(request);
      return turn.task === "lens" && turn.prompt.includes(`Your lens: ${failing}.`) ? WRONG_KEY : panelAnswer(turn)!;
    },
  });
  const { conversationId } = await invoke(caller, "startConversation", { start: { text: SAMPLE_CONVERSATION_TITLE } });
  await sit((await invoke(caller, "getConversation", { conversationId })).turns[0]!.id);
  const { panelId } = await invoke(caller, "askBraintrust", { conversationId });
  const items = async () => braintrustReportSchema.parse((await invoke(caller, "getPanel", { panelId })).report).items;
  const overruled = async () => (await items()).filter((item) => item.overruled).map(({ title }) => title);
  failing = "Consistency";
  await sit(panelId);
  await invoke(caller, "overruleItem", { panelId, item: "3.1", decision: "adopted" });
  const decided = await overruled();
  expect(decided).toHaveLength(1);

  await retry(caller, panelId);
  await cancel(caller, panelId);
  expect(await overruled()).toEqual(decided);
  // First the lens that raised it fails, and then none does.
  for (const [attempt, lens] of [
    [3, "Alternatives"],
    [4, ""],
  ] as const) {
    failing = lens;
    await retry(caller, panelId);
    await sit(panelId, attempt);
    expect(await overruled()).toEqual(decided);
  }
  expect((await items()).filter(({ title }) => title === decided[0])).toMatchObject([{ id: "3.1" }]);
});
