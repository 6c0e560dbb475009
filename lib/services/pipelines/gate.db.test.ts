import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { addFinding, finish as done } from "@/lib/sample/testing/panel-script";
import { pipelineScript } from "@/lib/sample/testing/pipeline-script";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

const LEAK = "The card number is logged";
const P0 = { kind: "bug", priority: "P0", category: "security", title: "Mine", body: "", confidence: 1 } as const;

/** Only the security reviewer finds anything, so a gate at the light level waits at Ship. */
async function startHarness() {
  const blocker = addFinding(LEAK, { priority: "P0", file_path: "pay.js", original_code: "charge(fee);" });
  const script = pipelineScript({
    review: ({ role }) => ({ calls: [...(role === "security" ? [blocker] : []), done()] }),
  });
  const harness = await startReviewHarness({ script });
  const { caller, pullRequestId, pull, work } = harness;
  const start = (pipeline: string, dryRun = false) =>
    invoke(caller, "runPipeline", { pipeline, pullRequestId, level: "light", dryRun });
  const read = (runId: string) => invoke(caller, "getPipelineRun", { runId });
  async function run(pipeline: string, dryRun = false) {
    const { runId, passId } = await start(pipeline, dryRun);
    await work(runId);
    return { runId, passId: passId! };
  }
  async function decide(runId: string, approved: boolean, node = "approval") {
    await invoke(caller, "decideApproval", { runId, node, approved });
    await work(runId);
    return read(runId);
  }
  async function save(...steps: string[]) {
    const { yaml } = (await invoke(caller, "getPipeline", { name: "pr_review" })).versions[0]!;
    const added = steps.map((step) => `  - { ${step} }\n`).join("");
    await invoke(caller, "savePipeline", { name: "mine", after: 0, yaml: yaml + added });
  }
  const fileP0 = (passId: string) => invoke(caller, "addFinding", { passId, claim: P0, path: "pay.js", lines: null });
  const comments = async () => (await pull.issueComments()).map(({ body }) => body);
  return { ...harness, start, read, run, decide, save, fileP0, comments };
}

describe("a gate that waits at Ship", () => {
  test("shows and posts what another run then finds", async () => {
    const { caller, run, read, decide, comments } = await startHarness();
    const { runId } = await run("pre_merge_gate");
    expect((await read(runId)).gate?.verdict.outcome).toBe("ship");
    await run("cross_review");
    expect((await read(runId)).gate).toMatchObject({ verdict: { outcome: "block" }, dryRunOnly: [] });
    await decide(runId, true);
    expect((await comments()).at(-1)).toMatch(new RegExp(`Pre-merge gate[^]*Verdict: Block[^]*${LEAK}`));
    expect((await invoke(caller, "listPipelineRuns", { pipeline: "pre_merge_gate" })).rows).toMatchObject([
      { decision: "approved", pass: { verdict: { outcome: "block" } } },
    ]);
  });

  test("counts what a person files on a later pass, though that never ends", async () => {
    const { caller, run, start, read, decide, fileP0, comments } = await startHarness();
    const { runId } = await run("pre_merge_gate");
    const later = await start("pr_review");
    expect((await read(runId)).gate).toMatchObject({ verdict: { outcome: "ship" }, underWay: true });
    await invoke(caller, "cancelRun", { runId: later.runId });
    await fileP0(later.passId!);
    await decide(runId, true);
    expect(await comments()).toEqual([expect.stringMatching(/Verdict: Block[^]*Mine/)]);
  });

  test("warns of what only a dry run found, and posts none of it", async () => {
    const { run, read, decide, fileP0, comments } = await startHarness();
    const { runId } = await run("pre_merge_gate");
    const dry = await run("cross_review", true);
    const dryRunOnly = [expect.stringContaining(LEAK)];
    expect((await read(runId)).gate).toMatchObject({ verdict: { outcome: "ship" }, dryRunOnly });
    await fileP0(dry.passId);
    expect((await read(runId)).gate).toMatchObject({ verdict: { outcome: "block" }, dryRunOnly });
    await decide(runId, true);
    expect(await comments()).toEqual([expect.stringMatching(/Verdict: Block[^]*Mine/)]);
    expect((await comments())[0]).not.toContain(LEAK);
  });

  test("counts a dry run's finding once a person confirms it", async () => {
    const { caller, run, read, assessment } = await startHarness();
    const { runId } = await run("pre_merge_gate");
    const { passId } = await run("cross_review", true);
    const findingId = (await assessment(passId)).findings[0]!.id;
    await invoke(caller, "triageReview", { passId, steps: [{ type: "confirm", findingId }] });
    expect((await read(runId)).gate).toMatchObject({ verdict: { outcome: "block" }, dryRunOnly: [] });
  });
});

test("a comment names a Block and its cause, though its body leaves them out", async () => {
  const { pull, run, save, comments } = await startHarness();
  await pull.push({ files: { "token.js": `const token = "ghp_${"a1B2c3D4e5F6".repeat(3)}";\n` } });
  await save('id: say, type: comment, needs: finalize, body: "It is {{verdict}}. {{findings}}"');
  for (const pipeline of ["mine", "cross_review", "pr_triage"]) await run(pipeline);
  expect(await comments()).toEqual([
    expect.stringMatching(/^\*\*Verdict: Block\*\*\n\n- secrets is fail[^]*It is Block/),
    ...Array(2).fill(expect.stringMatching(/^## .*\n\n\*\*Verdict: Block\*\*\n\n- secrets is fail/)),
  ]);
});

test("a rejection skips all after it, but for the steps that are there for it", async () => {
  const { pull, run, save, decide, comments } = await startHarness();
  await save(
    "id: approval, type: approval, needs: finalize",
    "id: send, type: publish, needs: approval",
    "id: cheer, type: comment, needs: send, body: Go ahead.",
    "id: second, type: approval, needs: approval",
    "id: both, type: comment, needs: second, when: second=approved, body: Both agree.",
    'id: quote, type: comment, needs: approval, body: "{{steps.approval}}"',
    "id: appeal, type: approval, needs: quote, when: approval=rejected",
    "id: granted, type: comment, needs: appeal, when: appeal=approved, body: On appeal.",
  );
  const { runId } = await run("mine");
  await decide(runId, false);
  const { status, decision, steps } = await decide(runId, true, "appeal");
  expect([status, decision]).toEqual(["finished", "rejected"]);
  expect(steps.find(({ node }) => node.id === "send")).toMatchObject({
    status: "skipped",
    note: '"Approval" was rejected.',
  });
  expect(await pull.reviews()).toEqual([]);
  expect(await comments()).toEqual([expect.stringContaining("rejected"), expect.stringContaining("On appeal.")]);
});

test("the gate of a pull request that has ended cannot be approved, unless its merge started the run", async () => {
  const { pull, run, read, decide, comments } = await startHarness();
  const { runId } = await run("pre_merge_gate");
  await pull.close();
  await expect(decide(runId, true)).rejects.toThrow("is closed");
  expect((await read(runId)).gate?.refusal).toContain("is closed");
  await pull.reopen();
  await pull.merge();
  await expect(decide(runId, true)).rejects.toThrow("is merged");
  expect(await comments()).toEqual([]);
  await db().run.update({ where: { id: runId }, data: { trigger: "merged" } });
  expect((await decide(runId, true)).status).toBe("finished");
});
