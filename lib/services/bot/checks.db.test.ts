import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { invoke } from "@/lib/services/registry";
import { cancel, retry } from "@/lib/services/testing/runs";
import { startBotHarness } from "./testing/bot-harness";

async function withChecks(options?: Parameters<typeof startBotHarness>[0]) {
  const harness = await startBotHarness(options);
  const { caller, pullRequestId } = harness;
  await invoke(caller, "switchBot", { part: "checkRun", on: true });
  const start = async () => (await invoke(caller, "startReview", { pullRequestId, level: "light" })).passId;
  return { ...harness, start };
}

test("it shows progress, then only what was published, and a newer pass takes a success back", async () => {
  const { standIn, caller, start, work, publish, checks, assessment } = await withChecks();
  standIn.injectFault("createCheckRun", { kind: "bad-gateway", when: "after-storing" });
  const passId = await start();
  expect(await checks()).toEqual(["null: Reviewing"]);
  const { runId } = await db().pass.findUniqueOrThrow({ where: { id: passId } });
  await db().stepRun.create({ data: { runId, node: "finalize", status: "running" } });
  expect(await checks()).toEqual([expect.stringMatching(/^null: Reviewing: \w/)]);
  await work(passId);
  expect(await checks()).toEqual(["null: Waiting for a person to publish"]);
  await publish(passId);
  expect(await checks()).toEqual(["failure: Block"]);

  const findingId = (await assessment(passId)).findings[0].id;
  await invoke(caller, "triageReview", { passId, steps: [{ type: "dismiss", findingId }] });
  expect(await checks()).toEqual(["failure: Block"]);
  await publish(passId);
  expect(await checks()).toEqual(["success: Ship"]);

  const next = await start();
  expect(await checks()).toEqual(["cancelled: Replaced by a newer review", "null: Reviewing"]);
  await cancel(caller, next);
  expect((await checks()).at(-1)).toBe("cancelled: The review was cancelled");
  await retry(caller, next);
  expect((await checks()).slice(2)).toEqual(["null: Reviewing"]);
  await invoke(caller, "switchBot", { part: "checkRun", on: false });
  expect((await checks()).slice(2)).toEqual(["cancelled: Switched off"]);
}, 60_000);

test("a push ends the wait for an unpublished review, and Hold asks for action", async () => {
  const { pull, pullRequestId, start, work, publish, checks } = await withChecks({ calls: [addFinding("It leaks")] });
  const passId = await start();
  await work(passId);
  await pull.push({ files: { "more.js": "1\n" } });
  await refreshPull(pullRequestId);
  expect(await checks()).toEqual(["cancelled: Not published"]);
  await publish(passId);
  expect(await checks()).toEqual(["action_required: Hold"]);
});

test("a check run at rest is not read, and follows each change whoever makes it", async () => {
  const { caller, pullRequestId, start, work, checks } = await withChecks();
  await work(await start());
  const pull = await db().pullRequest.findUniqueOrThrow({ where: { id: pullRequestId } });
  const changePull = (data: Partial<typeof pull>) => () => db().pullRequest.update({ where: { id: pull.id }, data });
  const waiting = "null: Waiting for a person to publish";
  const changes: [() => Promise<unknown>, string][] = [
    [changePull({ title: "Renamed" }), waiting],
    [changePull({ baseRef: "other" }), "cancelled: The base branch changed"],
    [changePull({ baseRef: pull.baseRef }), waiting],
    [changePull({ headSha: "0".repeat(40) }), "cancelled: Not published"],
    [changePull({ headSha: pull.headSha }), waiting],
    [changePull({ state: "closed" }), "cancelled: Not published"],
    [changePull({ state: "open" }), waiting],
    [() => invoke(caller, "switchBot", { part: "checkRun", on: false }), "cancelled: Switched off"],
  ];
  for (const [change, shown] of changes) {
    await change();
    expect((await checks()).at(-1)).toBe(shown);
    expect(await db().dueCheck.count()).toBe(0);
  }
});

test("a dry run leaves the check runs alone, until a person publishes its review", async () => {
  const { caller, pullRequestId, review, work, publish, checks } = await withChecks();
  await review("light");
  const before = await checks();
  const { runId, passId } = await invoke(caller, "runPipeline", {
    pipeline: "pr_review",
    pullRequestId,
    dryRun: true,
    level: "light",
  });
  await work(runId);
  expect(await checks()).toEqual(before);
  await publish(passId!);
  expect((await checks()).toSorted()).toEqual(["cancelled: Replaced by a newer review", "failure: Block"]);
});
