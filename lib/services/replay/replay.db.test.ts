import { describe, expect, test } from "vitest";
import { loadArtifact } from "@/lib/db/artifacts";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { progressOf } from "@/lib/review/rereview/progress";
import type { AgentTurn } from "@/lib/sample/agent-turn";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { cancel } from "@/lib/services/testing/runs";

const fee = (value: number) => ({ "fee.py": `def fee():\n    return ${value}\n` });
const TEST = {
  path: "test_fee.py",
  command: "python3 -m unittest",
  arguments: ["test_fee"],
  failure_text: "fee was -1",
  content:
    "import unittest\nfrom fee import fee\n\nclass Fee(unittest.TestCase):\n    def test_fee(self):\n        self.assertTrue(fee() > 0, f'fee was {fee()}')\n",
};
const SECRET = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");
const call = (name: string, args: object = {}) => ({ calls: [{ name, arguments: args }] });

async function startHarness(answers: Parameters<typeof panelScript>[0] = {}) {
  const prover = { draft: TEST };
  const harness = await startReviewHarness({
    base: fee(1),
    pull: { title: "Change the fee", files: fee(-1) },
    script: panelScript({
      // Only where the line has a number: a re-review is also shown it once it has been taken out.
      review: ({ prompt, turn }) => ({
        calls: [
          ...(turn === 1 && /\d \+ +return -1/.test(prompt)
            ? [
                addFinding("The fee is negative", {
                  file_path: "fee.py",
                  original_code: "return -1",
                  suggested_code: "return 2",
                  earlier_finding: /^(\S+) \(resolved, /m.exec(prompt)?.[1],
                }),
              ]
            : []),
          finish(),
        ],
      }),
      prove: ({ turn }) =>
        turn === 1 ? call("try_test", prover.draft) : call("submit_proof", turn > 2 ? { cannot: SECRET } : {}),
      // It always tries `closed` first.
      case_review: ({ turn }) =>
        turn === 1
          ? call("reviewer_trace_replay")
          : call("report_result", {
              version: 1,
              status: turn === 2 ? "closed" : "next_run",
              summary: `Done with ${SECRET}`,
              evidence_refs: ["reviewer-replay/comparison.json"],
            }),
      ...answers,
    }),
  });
  const { caller } = harness;
  const [{ id: repositoryId }] = await invoke(caller, "listRepositories", {});
  await invoke(caller, "setSandbox", { repositoryId, on: true });
  const finishReplay = (replayId = "") => harness.work(replayId).then(() => invoke(caller, "getReplay", { replayId }));
  const ask = async (name: "proveFinding" | "verifyFix", findingId: string) =>
    finishReplay((await invoke(caller, name, { findingId })).replayId);
  async function replayNew(traceId: string) {
    const given = { id: "new", intent: "Fees.", expected_outcome: "Right.", source_trace_refs: [`trace:${traceId}`] };
    return finishReplay((await invoke(caller, "replayCase", { case: given })).replayId);
  }
  return { ...harness, prover, finishReplay, ask, replayNew };
}

describe.runIf(hasSandbox)("in a Python repository", () => {
  test("only a test that fails for the stated reason confirms, and one that passes dismisses nothing", async () => {
    const { review, assessment, prover, ask } = await startHarness();
    const { passId, findings } = await review("light");
    const tryWith = async (from: string, to: string) => {
      prover.draft = { ...TEST, content: TEST.content.replace(from, to) };
      const { proof } = await ask("proveFinding", findings[0]!.id);
      return [proof?.label, (await assessment(passId)).findings[0]?.status];
    };
    prover.draft = { ...TEST, path: `${SECRET}.py` };
    const refused = await ask("proveFinding", findings[0]!.id);
    expect(refused.proof).toMatchObject({ label: "blocked", test: null });
    expect(JSON.stringify(refused.proof)).not.toContain(SECRET);
    expect(await tryWith("from fee", "from feee")).toEqual(["blocked", "open"]);
    expect(await tryWith("fee() > 0", "False")).toEqual(["blocked", "open"]);
    expect(await tryWith("> 0", "< 0")).toEqual(["not_reproduced", "open"]);
    expect(await tryWith("", "")).toEqual(["reproduced", "consensus-ready"]);
    await expect(ask("proveFinding", findings[0]!.id)).rejects.toThrow("frozen");
  });

  test("the policy proves by itself, and a re-review closes only on the frozen test", async () => {
    const { caller, pull, review, finishReplay, replayNew } = await startHarness();
    await invoke(caller, "updatePolicy", { proveSerious: true });
    const { passId } = await review("light");
    const [queued] = await invoke(caller, "listFindingReplays", { passId });
    expect((await finishReplay(queued?.id)).proof?.runs.map(({ outcome }) => outcome)).toEqual([
      "passed",
      "failed",
      "passed",
    ]);
    const { commands } = await invoke(caller, "getReplay", { replayId: queued!.id });
    const failing = commands.find(({ label }) => label === "head")!.id;
    expect((await replayNew(failing)).result?.status).toBe("next_run");
    const afterPush = async (files: Record<string, string | null>) => {
      await pull.push({ files });
      const [finding] = (await review("light")).findings;
      return [finding?.past?.check?.result.status, finding?.status];
    };
    // This one shadows the runner, which then passes whatever the test says.
    expect(await afterPush({ ...fee(-2), "unittest.py": "pass\n" })).toEqual(["blocked", "consensus-ready"]);
    expect(await afterPush({ "unittest.py": null })).toEqual(["next_run", "consensus-ready"]);
    expect(await afterPush(fee(3))).toEqual(["closed", "resolved"]);
    expect((await replayNew(failing)).result?.status).toBe("closed");
    // The test is run again whichever file a push changes. This one takes the fix back from afar.
    expect(await afterPush({ "fee/__init__.py": "def fee():\n    return -3\n" })).toEqual([
      "next_run",
      "consensus-ready",
    ]);
  });
});

const closeByReading = ({ findings }: AgentTurn) => ({
  calls: [
    {
      name: "report_check",
      arguments: {
        node_id: findings[0]?.id,
        status: "closed",
        summary: "It is 3.",
        evidence: [{ path: "fee.py", quote: "def fee():" }],
      },
    },
    finish(),
  ],
});

test("by reading, nothing closes without a push, or on evidence that a later push made stale", async () => {
  let meanwhile = async (): Promise<unknown> => null;
  const { caller, pull, review, assessment, ask } = await startHarness({
    recheck: (turn) => (turn.turn > 1 ? undefined : meanwhile().then(() => closeByReading(turn))),
  });
  const { passId, findings } = await review("light");
  const verify = async () => [
    (await ask("verifyFix", findings[0]!.id)).result,
    (await assessment(passId)).findings[0]?.status,
  ];
  expect(await verify()).toMatchObject([{ status: "blocked" }, "open"]);
  await pull.push({ files: fee(3) });
  meanwhile = () => pull.push({ files: fee(4) });
  expect(await verify()).toMatchObject([{ status: "blocked", reason: expect.stringContaining("stale") }, "open"]);
  const { replayId } = await invoke(caller, "verifyFix", { findingId: findings[0]!.id });
  meanwhile = () => cancel(caller, replayId);
  expect(await verify()).toMatchObject([{ status: "blocked", reason: "Cancelled by test-admin." }, "open"]);
  meanwhile = async () => null;
  expect(await verify()).toMatchObject([{ status: "closed" }, "resolved"]);
  const { writes, verdict } = await invoke(caller, "previewPublication", { passId });
  const [listed] = await invoke(caller, "listPasses", { owner: "acme", repo: "shop", number: 1 });
  expect([verdict.outcome, listed?.outcome]).toEqual(["hold", "hold"]);
  expect(JSON.stringify(writes)).toContain("has not been reviewed");

  // No pass has seen that fix, so no re-review would see it taken back.
  await pull.push({ files: fee(-1) });
  await invoke(caller, "refreshInbox", {});
  expect((await assessment(passId)).findings[0]?.status).toBe("open");

  const headSha = await pull.push({ files: fee(5) });
  expect(await verify()).toMatchObject([{ status: "closed" }, "resolved"]);
  const next = await review("light");
  expect(next.findings.map((it) => [progressOf(it), it.past?.check?.headSha])).toEqual([["fixed", headSha]]);
  expect([(await assessment(passId)).verdict.outcome, next.verdict.outcome]).toEqual(["hold", "ship"]);
  await pull.push({ files: { "other.py": "pass\n" } });
  await invoke(caller, "refreshInbox", {});
  expect((await assessment(next.passId)).findings[0]?.status).toBe("resolved");

  await pull.push({ files: { "fee.py": "def fee():\n    return -1  # again\n" } });
  expect((await review("light")).findings.map(progressOf)).toEqual(["reopened"]);
  expect((await verify())[0]).toMatchObject({ status: "blocked", reason: expect.stringContaining("found it again") });
});

test("Still there reopens a resolved finding, and leaves a dismissed one", async () => {
  const stillThere = ({ findings }: AgentTurn) => {
    const evidence = [{ path: "fee.py", quote: "return -1" }];
    const report = { node_id: findings[0]?.id, status: "next_run", summary: "It is -1.", evidence };
    return { calls: [{ name: "report_check", arguments: report }, finish()] };
  };
  const { caller, review, assessment, ask } = await startHarness({ recheck: stillThere });
  const { passId, findings } = await review("light");
  const verifyAfter = async (type: "resolve" | "dismiss") => {
    await invoke(caller, "triageReview", { passId, steps: [{ type, findingId: findings[0]!.id }] });
    await ask("verifyFix", findings[0]!.id);
    return (await assessment(passId)).verdict.outcome;
  };
  expect([await verifyAfter("resolve"), await verifyAfter("dismiss")]).toEqual(["hold", "ship"]);
});

test("a reviewer's trace is replayed; a changed outcome, an unknown trace and a foreign one are blocked", async () => {
  const ours = await startHarness();
  const theirs = await seedWorkspace();
  await ours.review("light");
  const trace = await db().agentRun.findFirstOrThrow({
    where: { run: { workspaceId: ours.workspace.id }, agent: "engineer" },
  });
  const given = {
    id: "one",
    intent: "It reviews.",
    expected_outcome: "It finds the fee.",
    source_trace_refs: [`trace:${trace.id}`],
  };
  const refusalOf = async ({ caller }: typeof ours | typeof theirs, change: object) =>
    (await invoke(caller, "replayCase", { case: { ...given, ...change } })).refusal?.reason;
  const { result, files, runId } = await ours.replayNew(trace.id);
  expect([result?.status, files.length]).toEqual(["closed", 6]);
  const output = await loadArtifact(ours.workspace.id, runId, "reviewer-replay/reviewer-output.json");
  expect(JSON.parse(new TextDecoder().decode(output!))).toEqual(result);
  expect(result?.summary).not.toContain(SECRET);
  const presses = await Promise.all([1, 2, 3].map(() => invoke(ours.caller, "replayCase", { case: given })));
  expect([...new Set(presses.map(({ replayId }) => replayId))]).toEqual([expect.any(String)]);
  expect(await refusalOf(ours, { expected_outcome: "Anything goes." })).toContain("another expected_outcome");
  expect(await refusalOf(ours, { id: "two", source_trace_refs: ["trace:none"] })).toContain(
    "no trace of this workspace",
  );
  expect(await refusalOf(theirs, {})).toContain("no trace of this workspace");
});
