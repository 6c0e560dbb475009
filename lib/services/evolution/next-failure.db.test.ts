import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { BARE_RUN, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { nextFailure } from "./next-failure";

test("the filings of a pass are read once, however many conversations it had", async () => {
  const { workspaceId } = (await seedWorkspace()).caller;
  const failed = {
    node: "",
    attempt: 1,
    model: "",
    status: "failed",
    assignment: { task: "review", slices: [] },
  } as const;
  const agentRuns = { create: ["qa", "architect", "engineer"].map((agent) => ({ ...failed, id: agent, agent })) };
  const { id: runId } = await db().run.create({ data: { workspaceId, ...BARE_RUN, agentRuns } });
  const repository = await db().repository.create({ data: { workspaceId, owner: "acme", name: "shop", htmlUrl: "" } });
  const commit = { headSha: "", baseRef: "", number: 1, createdAt: new Date() };
  await db().pullRequest.create({
    data: {
      ...commit,
      repositoryId: repository.id,
      state: "open",
      draft: false,
      updatedAt: new Date(),
      title: "",
      body: "",
      author: "",
      htmlUrl: "",
      headRef: "",
      space: { create: { passes: { create: { ...commit, runId, level: "balanced" } } } },
    },
  });
  const reads = vi.spyOn(await import("@/lib/db/filings"), "loadFilings");
  expect(await nextFailure({ workspaceId, runId: "evolution", attempt: 1 })).toBeNull();
  expect(reads).toHaveBeenCalledOnce();
});
