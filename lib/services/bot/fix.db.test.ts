import { expect, test } from "vitest";
import { stopTheDate } from "@/lib/config/testing/stop-the-date";
import { db } from "@/lib/db/client";
import type { FixReport } from "@/lib/review/fix";
import { git } from "@/lib/sample/github/git";
import { pushEvent } from "@/lib/sample/github/testing/deliveries";
import { editFile, fixAnswers } from "@/lib/sample/testing/fix-script";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { BLOCKER } from "@/lib/services/publishing/testing/publish-harness";
import { invoke } from "@/lib/services/registry";
import { answerFixRequests } from "./answer-fix-requests";
import { QUESTIONS_A_DAY } from "./answer-question";
import { startBotHarness } from "./testing/bot-harness";

const EDITS = { "pay.js": "const fee = 1;\nchargeOnce(fee);\nrefund(fee);\n" };
const unitTest = (claim: string) =>
  `import unittest\n\nclass Case(unittest.TestCase):\n    def test_it(self):\n        self.assertTrue(${claim})\n`;

/** `BLOCKER` is published. The other finding was dismissed at the time and is open again, so GitHub does not know it. */
async function startHarness(contents: "read" | "write") {
  const harness = await startBotHarness({ calls: [BLOCKER, addFinding("Refunds leak")], contents });
  const { caller, pullRequestId } = harness;
  const { passId, findings } = await harness.review("light");
  const [published, unpublished] = findings.toSorted((a, b) => a.priority.localeCompare(b.priority));
  const triage = (type: "dismiss" | "reopen") =>
    invoke(caller, "triageReview", { passId, steps: [{ type, findingId: unpublished!.id }] });
  await triage("dismiss");
  await harness.publish(passId);
  await triage("reopen");
  const fixes = () => db().fix.findMany({ where: { pullRequestId }, orderBy: { createdAt: "asc" } });

  /** Two workers look at once, until all is sent. */
  async function answer() {
    for (let round = 0; round < 3; round++) {
      await Promise.all([answerFixRequests(), answerFixRequests()]);
      await harness.send();
    }
  }

  /** Ends the newest fix with a patch of this label. */
  async function finishAs(label: FixReport["label"]) {
    const { id, runId, headSha } = (await fixes()).at(-1)!;
    const report: FixReport = {
      headSha,
      label,
      title: "Charge once",
      body: "",
      reason: "",
      findings: [{ findingId: published!.id, title: published!.title, outcome: "proven", reason: "", test: null }],
      suite: { outcome: "passes", reason: "" },
      cautions: [],
      runs: [],
      reading: { outcome: "accepted", text: "" },
      shownPatch: "",
    };
    await db().fix.update({ where: { id }, data: { report, change: { edits: EDITS, patch: "" } } });
    await db().run.update({ where: { id: runId }, data: { status: "finished", finishedAt: new Date() } });
    await answer();
  }
  return { ...harness, published: published!, unpublished: unpublished!, fixes, answer, finishAs };
}

test("only a proven fix of what was published is committed, and its push starts no other", async () => {
  const { standIn, pull, published, say, deliver, poll, settle, replies, fixes, answer, finishAs } =
    await startHarness("write");
  const head = await pull.headSha();
  const deliveries: number[] = [];
  standIn.onPush(async (push) => deliveries.push(await deliver(pushEvent(push))));
  await say("@helper fix and commit", { author: "stranger" });
  await say("@helper fix and commit");
  await answer();
  expect(await fixes()).toMatchObject([{ findingIds: [published.id] }]);
  expect(await replies()).toEqual([]);
  await finishAs("tests_pass");
  expect(await pull.headSha()).toBe(head);
  expect((await pull.reviews()).slice(1)).toMatchObject([{ event: "COMMENT", comments: [{ line: 2 }] }]);

  await say("@helper fix and commit");
  await finishAs("proven");
  expect(await replies()).toEqual([
    expect.stringMatching(/posted the fix.*tests pass.*only when it is proven/),
    expect.stringContaining(`committed the fix](<${pull.url}/commits/${await pull.headSha()}>)`),
  ]);
  expect(deliveries).toEqual([202]);
  await poll();
  await settle();
  expect(await fixes()).toHaveLength(2);
});

test.runIf(hasSandbox)("the bot commits a fix that the engine has proven", async () => {
  const harness = await startBotHarness({
    contents: "write",
    answers: fixAnswers([editFile("pay.js", "charge(fee);", "chargeOnce(fee);")], {
      path: "test_pay.py",
      command: "python3 -m unittest",
      arguments: ["test_pay"],
      failure_text: "charged 2 times",
      content: unitTest("'chargeOnce' in open('pay.js').read(), f'charged {1 + 1} times'"),
    }),
    base: { "pay.js": "const fee = 1;\n", "test_sum.py": unitTest("1 + 1 == 2") },
  });
  const { caller, repo, pull, pullRequestId } = harness;
  const [{ id: repositoryId }] = await invoke(caller, "listRepositories", {});
  await invoke(caller, "setSandbox", { repositoryId, on: true });
  await harness.publish((await harness.review("light")).passId);
  const head = await pull.headSha();
  await harness.say("@helper fix and commit");
  await harness.work((await db().fix.findFirstOrThrow({ where: { pullRequestId } })).id);
  for (let round = 0; round < 2; round++) await answerFixRequests().then(harness.send);
  expect(await harness.replies()).toEqual([expect.stringMatching(/committed the fix.*\*\*proven\*\*/)]);
  expect(await git(repo.gitDir, ["diff", "--name-only", head, await pull.headSha()])).toBe("pay.js\ntest_pay.py");
});

test("the bot answers once when a commit is refused, a fix stops, another is in the way, or the day's limit is reached", async () => {
  const { caller, pull, pullRequestId, published, unpublished, say, replies, fixes, answer, finishAs } =
    await startHarness("read");
  const replyTo = (await pull.reviews())[0]!.comments[0]!.id;
  await say("@helper fix and commit", { replyTo });
  await finishAs("proven");
  expect(
    JSON.stringify(await pull.threads()).match(/I \[posted the fix.*?did not commit it.*?Contents: write/g),
  ).toHaveLength(1);

  await say("@helper fix");
  await invoke(caller, "cancelRun", { runId: (await fixes())[1]!.runId });
  await answer();
  await say("@helper fix");
  await db().run.update({
    where: { id: (await fixes())[2]!.runId },
    data: { status: "failed", problem: "Over budget." },
  });
  await answer();
  await invoke(caller, "startFix", { findingIds: [published.id, unpublished.id] });
  await say("@helper fix");

  stopTheDate();
  const questionSlot = `${pullRequestId} ${new Date().toISOString().slice(0, 10)}`;
  const used = { workspaceId: caller.workspaceId, news: {}, handledAt: new Date(), questionSlot };
  await db().botEvent.createMany({
    data: Array.from({ length: QUESTIONS_A_DAY }, (_, key) => ({ ...used, key: `${key}` })),
  });
  await say("@helper fix");
  expect(await replies()).toEqual(
    ["cancelled", "Over budget", "A larger fix", "my limit"].map((it) => expect.stringContaining(it)),
  );
});
