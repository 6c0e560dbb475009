import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { runAgent } from "@/lib/agents/run-agent";
import { db } from "@/lib/db/client";
import { postgresTranscriptStore } from "@/lib/db/store/transcript-store";
import { BARE_RUN, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { whileWritesDeadlock } from "@/lib/db/testing/while-writes-deadlock";
import type { Model } from "@/lib/ports/model";
import { limitsSchema } from "@/lib/review/run-settings";
import { sumUsage } from "@/lib/review/usage";
import { ProviderQueue } from "./provider-queue";

test("an agent says that it is in line for as long as it is", async () => {
  const { workspaceId } = (await seedWorkspace()).caller;
  const run = await db().run.create({ data: { id: randomUUID(), workspaceId, ...BARE_RUN } });
  const activities = async () =>
    (await db().agentRun.findMany({ where: { runId: run.id } })).map((row) => row.activity);
  const answers: (() => void)[] = [];
  const model: Model = {
    name: "model",
    async complete() {
      await new Promise<void>((answer) => answers.push(answer));
      return { message: { role: "assistant", text: "Done.", calls: [] }, usage: sumUsage([]), cutOff: false };
    },
  };
  const task = {
    node: "fan_out",
    agent: "qa",
    assignment: { task: "review" as const, slices: [] },
    model: new ProviderQueue(randomUUID(), 1).admit(model, { workspaceId, job: run.id }),
    contextTokens: 100_000,
    opening: [{ role: "user" as const, text: "Review." }],
    tools: [],
    ending: null,
    limits: limitsSchema.parse({}),
  };
  const store = postgresTranscriptStore({ workspaceId, runId: run.id, attempt: 1 });
  const agents = [1, 2].map(() => runAgent({ ...task, id: randomUUID() }, store, new AbortController().signal));

  const patiently = { timeout: 60_000 };
  await expect.poll(() => answers.length, patiently).toBe(1);
  await expect.poll(async () => (await activities()).sort(), patiently).toEqual(["in line for the model", null]);
  answers[0]!();
  await Promise.race(agents);
  await expect.poll(() => answers.length, patiently).toBe(2);
  expect(await activities()).toEqual([null, null]);
  answers[1]!();
  await Promise.all(agents);
});

test("a database that does not take the word fails no agent", async () => {
  const { workspaceId } = (await seedWorkspace()).caller;
  const store = postgresTranscriptStore({ workspaceId, runId: randomUUID(), attempt: 1 });
  const shown = whileWritesDeadlock('UPDATE ON "AgentRun"', () => store.showActivity(randomUUID(), "in line"));
  await expect(shown).resolves.toBeUndefined();
});
