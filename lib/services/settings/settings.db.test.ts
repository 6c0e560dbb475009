import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { BARE_RUN, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { connectedShop } from "@/lib/services/inbox/testing/connected-shop";
import { seedPass } from "@/lib/services/inbox/testing/seed-pass";
import { invoke } from "@/lib/services/registry";

test("a change of level is kept and recorded", async () => {
  const { caller } = await seedWorkspace();
  expect(await invoke(caller, "getPolicy", {})).toMatchObject({ level: "balanced" });
  await invoke(caller, "updatePolicy", { level: "light" });
  expect(await invoke(caller, "getPolicy", {})).toMatchObject({ level: "light" });
  expect(await db().event.findMany({ where: { workspaceId: caller.workspaceId } })).toMatchObject([
    { type: "policy.changed", actorId: caller.actorId, data: { from: { level: "balanced" }, to: { level: "light" } } },
  ]);
});

test("saving one field of the policy never resets another, even at the same moment", async () => {
  const { caller } = await seedWorkspace();
  const changes = [{ level: "light" }, { language: "German" }, { tokenBudget: 5_000 }, { costBudget: 2.5 }] as const;
  await Promise.all(changes.map((change) => invoke(caller, "updatePolicy", change)));
  await expect(invoke(caller, "updatePolicy", { tokenBudget: 0 })).rejects.toThrow("whole number above zero");
  expect(await invoke(caller, "getPolicy", {})).toMatchObject(Object.assign({}, ...changes));
  expect(await invoke(caller, "updatePolicy", { costBudget: null })).toMatchObject({
    tokenBudget: 5_000,
    costBudget: null,
  });
});

async function seedTrace(workspaceId: string, runId: string, hashes: string[]) {
  await db().blob.createMany({
    data: hashes.map((hash) => ({ workspaceId, hash, bytes: Buffer.from(hash) })),
    skipDuplicates: true,
  });
  const messages = { create: hashes.map((blobHash, sequence) => ({ sequence, blobHash })) };
  await db().agentRun.create({
    data: {
      id: runId,
      runId,
      attempt: 1,
      node: "review",
      agent: "engineer",
      assignment: {},
      model: "scripted",
      messages,
    },
  });
}

test("removing a repository waits for a running review, then deletes what only it used", async () => {
  const { caller } = await connectedShop();
  const { workspaceId } = caller;
  await invoke(caller, "addToInbox", { reference: "acme/shop" });
  const input = { repositoryId: (await db().repository.findFirstOrThrow({ where: { workspaceId } })).id };
  const pass = await seedPass(caller, 1, { status: "in_progress" });
  const otherRun = await db().run.create({ data: { workspaceId, ...BARE_RUN } });
  await seedTrace(workspaceId, pass.runId, ["shared", "own"]);
  await seedTrace(workspaceId, otherRun.id, ["shared"]);

  const stranger = (await seedWorkspace()).caller;
  await expect(invoke(stranger, "removeRepository", input)).rejects.toMatchObject({ code: "not_found" });
  await expect(invoke(caller, "removeRepository", input)).rejects.toThrow("#1 is being reviewed");

  await db().run.update({ where: { id: pass.runId }, data: { status: "cancelled" } });
  await invoke(caller, "removeRepository", input);
  expect(await invoke(caller, "listRepositories", {})).toEqual([]);
  expect(await db().run.findMany({ where: { workspaceId } })).toMatchObject([{ id: otherRun.id }]);
  expect(await db().blob.findMany({ where: { workspaceId } })).toMatchObject([{ hash: "shared" }]);
});
