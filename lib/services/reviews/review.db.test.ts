import { expect, it } from "vitest";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

const ADDRESS = { owner: "acme", repo: "shop", number: 1 };

it("keeps showing the reviewed diff after a push, and says that the pass is stale", async () => {
  const { caller, pull, review } = await startReviewHarness();
  expect(await invoke(caller, "getReview", ADDRESS)).toBeNull();
  const { passId } = await review();
  const headSha = await pull.push({ files: { "later.js": "later();\n" } });
  await invoke(caller, "syncPull", ADDRESS);

  expect(await invoke(caller, "getPull", ADDRESS)).toMatchObject({ headSha, pass: { stale: true } });
  expect(await invoke(caller, "getDiff", { source: { passId } })).toMatchObject([{ path: "pay.js" }]);
  expect(await invoke(caller, "getDiff", { source: { ...ADDRESS, headSha } })).toHaveLength(2);
});

it("holds back lock files and very large files until they are asked for", async () => {
  const files = { "big.js": "const padding = 1;\n".repeat(20_000), "small.js": "go();\n", "yarn.lock": "a: 1\n" };
  const { caller, pull } = await startReviewHarness({ pull: { title: "Grow", files } });
  const source = { ...ADDRESS, headSha: await pull.headSha() };
  const shown = async (...unfolded: string[]) =>
    (await invoke(caller, "getDiff", { source, unfolded })).flatMap(({ path, hunks }) => (hunks ? path : []));
  expect(await shown()).toEqual(["small.js"]);
  expect(await shown("big.js")).toEqual(["big.js", "small.js"]);
});

it("shows nothing to another workspace", async () => {
  const { caller, review } = await startReviewHarness();
  const { passId } = await review();
  const agentRunId = (await invoke(caller, "getReview", ADDRESS))!.agentRuns[0]!.id;
  expect(await invoke(caller, "getTrace", { agentRunId })).not.toEqual([]);

  const stranger = (await seedWorkspace()).caller;
  const notFound = { code: "not_found" };
  await expect(invoke(stranger, "getReview", ADDRESS)).rejects.toMatchObject(notFound);
  await expect(invoke(stranger, "getTrace", { agentRunId })).rejects.toMatchObject(notFound);
  await expect(invoke(stranger, "getDiff", { source: { passId } })).rejects.toMatchObject(notFound);
});
