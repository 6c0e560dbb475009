import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { pipelineScript } from "@/lib/sample/testing/pipeline-script";
import { invoke } from "@/lib/services/registry";
import { fireDue } from "./fire-due";
import { nextTick } from "./schedule";
import { tickSchedules } from "./tick-schedules";
import { triggerRuleSchema } from "@/lib/review/pipelines/trigger";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

async function startHarness(pipeline: string, ...rules: Parameters<typeof triggerRuleSchema.parse>[0][]) {
  const harness = await startReviewHarness({ script: pipelineScript() });
  const { caller } = harness;
  for (const rule of rules) await invoke(caller, "addTrigger", { pipeline, rule: triggerRuleSchema.parse(rule) });
  const sync = () => invoke(caller, "refreshInbox", {});
  /** The runs, oldest first, once every wait is over. Two workers look at once. */
  async function settle() {
    await sync();
    await db().firing.updateMany({
      where: { trigger: { workspaceId: caller.workspaceId } },
      data: { dueAt: new Date(0) },
    });
    await Promise.all([fireDue(), fireDue()]);
    return (await invoke(caller, "listPipelineRuns", {})).rows.toReversed();
  }
  return { ...harness, sync, settle };
}

test("a burst of pushes makes one run, and a newer head cancels it", async () => {
  const { pull, sync, settle } = await startHarness("pr_review", { event: "pushed" });
  const push = (name: string) =>
    pull.push({ files: { [name]: "one();\n" } }).then(async (sha) => sync().then(() => sha));
  await push("a.js");
  const second = await push("b.js");
  expect(await settle()).toMatchObject([{ headSha: second, status: "queued", trigger: "pushed" }]);
  const third = await push("c.js");
  expect(await settle()).toMatchObject([
    { headSha: second, status: "cancelled" },
    { headSha: third, status: "queued" },
  ]);
});

test("paths filter, and a merged pull request can be reviewed", async () => {
  const { repo, pull, sync, settle, work } = await startHarness("cross_review", { event: "merged", paths: ["*.js"] });
  const docs = await repo.openPull({ title: "Docs", files: { "README.md": "Hello\n" } });
  await sync();
  await docs.merge();
  await pull.merge();
  const runs = await settle();
  expect(runs).toMatchObject([{ pull: { number: 1 } }]);
  await work(runs[0]!.id);
  expect(await pull.issueComments()).toHaveLength(1);
});

test("a coder runs once for one change, and never for a coder's pull request, whichever workspace it came from", async () => {
  const inputs = { ticket: "Raise the fee" };
  const { repo, settle, work } = await startHarness(
    "ticket_to_pr",
    { event: "opened", inputs },
    { event: "ready", inputs },
  );
  await repo.openPull({ title: "Docs", files: { "README.md": "Hello\n" } });
  await work((await settle())[0]!.id);
  await repo.openPull({ title: "Theirs", branch: "control-center/theirs-12345678", files: { "b.js": "b();\n" } });
  expect(await settle()).toMatchObject([{ status: "finished", pull: { number: 3 } }]);
});

test("a coder waits for the one that is at work in its repository", async () => {
  const { repo, settle } = await startHarness("ticket_to_pr", { event: "opened", inputs: { ticket: "Raise the fee" } });
  for (const title of ["One", "Two"]) await repo.openPull({ title, files: { [`${title}.md`]: "Hello\n" } });
  const runs = await settle();
  expect(runs).toMatchObject([{ status: "queued" }]);
  await db().run.update({ where: { id: runs[0]!.id }, data: { status: "finished" } });
  expect(await settle()).toMatchObject([{ status: "finished" }, { status: "queued" }]);
});

test("a schedule that is due runs once, and not again on the same commit even if that run was stopped", async () => {
  const { caller, settle } = await startHarness("pr_review", { event: "cron", cron: "0 9 * * *" });
  async function tick() {
    await db().trigger.updateMany({ where: { workspaceId: caller.workspaceId }, data: { nextAt: new Date(0) } });
    await Promise.all([tickSchedules(), tickSchedules()]);
    return settle();
  }
  await invoke(caller, "cancelRun", { runId: (await tick())[0]!.id });
  expect(await tick()).toMatchObject([{ status: "cancelled", trigger: "cron" }]);
});

test("a schedule whose pipeline cannot be read says so, and holds up no other", async () => {
  const { workspaceId, actorId: addedById } = (await seedWorkspace()).caller;
  const due = { workspaceId, addedById, rule: { event: "cron", cron: "0 9 * * *" }, nextAt: new Date(0) };
  await db().trigger.createMany({ data: ["gone", "pr_review"].map((pipeline) => ({ ...due, pipeline })) });
  await tickSchedules();
  const ticked = await db().trigger.findMany({
    where: { workspaceId, nextAt: { gt: new Date() } },
    orderBy: { pipeline: "asc" },
  });
  expect(ticked.map(({ problem }) => problem)).toEqual([expect.stringContaining("no pipeline named gone"), null]);
});

test("an edit cannot put a coder on a schedule that names no repository", async () => {
  const { caller } = await seedWorkspace();
  const steps = "steps: [{ id: open, type: open }, { id: end, type: finalize, needs: open }]";
  await invoke(caller, "savePipeline", { name: "mine", after: 0, yaml: steps });
  await invoke(caller, "addTrigger", { pipeline: "mine", rule: { event: "cron", cron: "0 9 * * *" } });
  const coding = steps.replace("type: open }", "type: open, needs: code }, { id: code, type: coder }");
  const yaml = `inputs: { ticket: { default: Tidy up } }\n${coding}`;
  await expect(invoke(caller, "savePipeline", { name: "mine", after: 1, yaml })).rejects.toThrow("every one");
});

test("a schedule keeps to its time zone over a clock change, and a bad one is named", () => {
  const next = (cron: string, timeZone: string) =>
    nextTick(triggerRuleSchema.parse({ event: "cron", cron, timeZone }), new Date("2026-03-28T12:00:00Z"));
  expect(next("0 9 * * *", "Europe/Berlin")).toEqual(new Date("2026-03-29T07:00:00Z"));
  expect(() => next("0 9 * * *", "Mars/Olympus")).toThrow(/time ?zone/i);
  expect(() => next("every day", "UTC")).toThrow(/schedule|cron/i);
});
