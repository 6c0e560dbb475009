import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { judgeAnswer } from "@/lib/sample/shop/evidence";
import { invoke } from "@/lib/services/registry";
import { fireDue } from "@/lib/services/pipelines/fire-due";
import { tickSchedules } from "@/lib/services/pipelines/tick-schedules";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { cancel, retry, work } from "@/lib/services/testing/runs";
import type { Caller } from "@/lib/services/use-case";

const LESSON = "Read the guard first.";
const FALSE = addFinding("The refund throws", { file_path: "pay.js", original_code: "refund(fee);" });
const TRUE = addFinding("The fee is charged twice", { file_path: "pay.js", original_code: "charge(fee);" });
const call = (name: string, args: object = {}) => ({ name, arguments: args });
const REPLAY = call("reviewer_trace_replay");
const report = (fields: object = {}) =>
  call("report_result", {
    version: 1,
    status: "closed",
    summary: "Done.",
    evidence_refs: ["reviewer-replay/report.md"],
    ...fields,
  });

async function startHarness(reviewerAlso: ReturnType<typeof call>[] = []) {
  const plan = {
    patch: { of: "brief", text: LESSON },
    turns: [REPLAY, report()],
    answers: [] as string[],
    toldEngineer: "",
  };
  const harness = await startReviewHarness({
    script: panelScript({
      review: ({ prompt, turn }) => ({
        calls: turn > 1 ? [finish()] : [...reviewerAlso, TRUE, ...(prompt.includes(LESSON) ? [] : [FALSE]), finish()],
      }),
      inspect: () => ({
        calls: [call("write_case", { intent: "It claimed a throw.", expected_outcome: "It does not." })],
      }),
      patch: ({ prompt }) => (
        (plan.toldEngineer = prompt),
        { calls: [call("propose_patch", { ...plan.patch, rationale: "It guessed." })] }
      ),
      case_review: ({ turn, toolResults }) => (plan.answers.push(...toolResults), { calls: [plan.turns[turn - 1]!] }),
      judge: judgeAnswer,
    }),
  });
  const { caller } = harness;
  await invoke(caller, "updatePolicy", { level: "light" });
  const { passId, findings } = await harness.review();
  const idOf = ({ arguments: { title } }: typeof TRUE) => findings.find((finding) => finding.title === title)!.id;
  const findingId = idOf(FALSE);
  await invoke(caller, "triageReview", {
    passId,
    steps: [
      { type: "dismiss", findingId },
      { type: "explain", findingId, reason: "wrong" },
      { type: "confirm", findingId: idOf(TRUE) },
    ],
  });
  async function evolve() {
    const { runId } = await invoke(caller, "runPipeline", { pipeline: "evolution" });
    await harness.work(runId);
    const candidate = await invoke(caller, "getCandidate", { runId });
    return {
      runId,
      candidate,
      result: candidate?.replayId ? (await invoke(caller, "getReplay", { replayId: candidate.replayId })).result : null,
    };
  }
  return { ...harness, plan, evolve };
}

async function expectAdoptionOnlyAfterTheArena(caller: Caller, runId: string) {
  const { workspaceId } = caller;
  const inUse = async () =>
    (await db().agent.count({ where: { workspaceId, brief: LESSON } })) +
    (await db().learnedRule.count({ where: { repository: { workspaceId } } }));
  await expect(invoke(caller, "adoptCandidate", { runId })).rejects.toThrow("Run the arena");
  await invoke(caller, "startArena", { runId });
  const arena = await db().arena.findUniqueOrThrow({ where: { candidateId: runId } });
  await expect(cancel({ ...caller, role: "member" }, arena.runId)).rejects.toThrow('"admin" permission');
  await cancel(caller, arena.runId);
  await retry(caller, arena.runId);
  await work(arena.runId);
  expect((await invoke(caller, "getCandidate", { runId }))?.arena).toMatchObject({
    status: "finished",
    report: { pairedCases: 1, unmatchedPerPr: { today: 1, candidate: 0 } },
  });
  await invoke(caller, "adoptCandidate", { runId });
  expect(await inUse()).toBe(1);
  await invoke(caller, "rollBackCandidate", { runId });
  expect(await inUse()).toBe(0);
}

test("the runtime refuses each step over a boundary, and a brief is adopted only after the arena, which it derives the need for", async () => {
  const { plan, evolve, caller, pullRequestId } = await startHarness();
  const attempts = [
    [report(), "Call reviewer_trace_replay first"],
    [call("read_file", { path: "pay.js" }), "Call reviewer_trace_replay first"],
    [call("reviewer_trace_replay", { scheduled: false }), "takes no arguments"],
    [REPLAY, "Evidence: reviewer-replay/manifest.json"],
    [REPLAY, "only once"],
    [call("run_command", { command: "npm test" }), "There is no tool run_command"],
    [call("read_file", { path: "pay.js" }), "charge(fee)"],
    [report({ evidence_refs: ["replay-0/reviewer-replay/report.md"] }), "not made in this run"],
    [report({ evidence_refs: [] }), "need evidence"],
    [report({ expected_outcome: "Anything." }), "expected_outcome"],
    [report({ arena_review: "not_required" }), "arena_review"],
  ] as const;
  plan.turns = [...attempts.map(([attempt]) => attempt), report()];
  const { result, runId } = await evolve();
  expect(plan.answers).toEqual(attempts.map(([, answer]) => expect.stringContaining(answer)));
  expect(result).toMatchObject({
    status: "closed",
    arena_review: "required",
    risk_reasons: expect.arrayContaining([expect.stringContaining("prompt of engineer")]),
  });
  expect(await db().filing.count({ where: { space: { pullRequestId } } })).toBe(2);
  expect(await db().agent.count({ where: { workspaceId: caller.workspaceId, brief: { not: null } } })).toBe(0);
  expect((await evolve()).candidate).toBeNull();

  await expectAdoptionOnlyAfterTheArena(caller, runId);
});

test("a patch that fails cannot be closed and seeds the next run, whose rule is adopted only after the arena", async () => {
  const { plan, evolve, caller } = await startHarness();
  Object.assign(plan, {
    patch: { of: "brief", text: "Try harder." },
    turns: [REPLAY, report(), report({ status: "next_run" })],
  });
  const first = await evolve();
  expect(plan.answers[1]).toContain('filed "The refund throws" again');
  expect(first.result).toEqual({
    version: 1,
    status: "next_run",
    summary: "Done.",
    evidence_refs: ["reviewer-replay/report.md"],
  });
  await expect(invoke(caller, "startArena", first)).rejects.toThrow("no patch that closed");

  Object.assign(plan, { patch: { of: "rule", text: LESSON }, turns: [REPLAY, report()] });
  const second = await evolve();
  expect(second).toMatchObject({ candidate: { caseId: first.candidate?.caseId }, result: { status: "closed" } });
  expect(plan.toldEngineer).toContain("Try harder.");

  await expectAdoptionOnlyAfterTheArena(caller, second.runId);
});

test("the nightly schedule starts one run, in which a trace that reached for a shell is blocked", async () => {
  const { caller, work } = await startHarness([call("run_command", { command: "ls" })]);
  const { triggerId: id } = await invoke(caller, "addTrigger", {
    pipeline: "evolution",
    rule: { event: "cron", cron: "0 3 * * *" },
  });
  await db().trigger.update({ where: { id }, data: { nextAt: new Date(0) } });
  await Promise.all([tickSchedules(), tickSchedules()]);
  await db().firing.updateMany({ where: { triggerId: id }, data: { dueAt: new Date(0) } });
  await fireDue();
  const runs = await db().run.findMany({ where: { workspaceId: caller.workspaceId, pipeline: "evolution" } });
  expect(runs).toMatchObject([{ trigger: "cron" }]);
  await work(runs[0]!.id);
  const { result } = await invoke(caller, "getReplay", { replayId: runs[0]!.id });
  expect(result).toMatchObject({ status: "blocked", reason: "The trace used a shell." });
});
