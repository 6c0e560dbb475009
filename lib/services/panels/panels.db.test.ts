import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import { SAMPLE_CONVERSATION_TITLE } from "@/lib/sample/decisions/conversation";
import { panelAnswer } from "@/lib/sample/decisions/panel-answers";
import { addFinding, castVote, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { invoke } from "@/lib/services/registry";
import { startReviewBench } from "@/lib/services/testing/review-bench";
import { runPanel } from "./run-panel";

const sit = (panelId: string, attempt = 1, signal = new AbortController().signal) =>
  runPanel({ panelId, attempt }, signal);

test("the policy convenes a jury on a doubtful Block, which advises and is counted", async () => {
  const crash = new AbortController();
  const { caller, review, work, assessment, model } = await startReviewBench({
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
  await expect(invoke(caller, "retryPanel", { panelId })).rejects.toThrow("has finished");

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
  const { caller, model } = await startReviewBench({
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
  await expect(invoke(caller, "conveneBraintrust", { conversationId })).rejects.toThrow("still being answered");
  await sit((await invoke(caller, "getConversation", { conversationId })).turns[0]!.id);
  const discussion = model.requests.splice(0).at(-1)!.messages;
  expect(discussion.at(-1)?.text).toContain("const fee = 1;");

  const { panelId } = await invoke(caller, "conveneBraintrust", { conversationId });
  await invoke(caller, "cancelPanel", { panelId });
  await invoke(caller, "retryPanel", { panelId });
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
