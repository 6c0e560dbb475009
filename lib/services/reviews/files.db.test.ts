import { expect, it } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { writeMarker } from "@/lib/review/publish/markers";
import { refreshConversation } from "@/lib/services/conversation/stored-conversation";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";

const ADDRESS = { owner: "acme", repo: "shop", number: 1 };
const TOKEN = `ghp_${"aB3dE5gH7jK9".repeat(3)}`;
const code = (edits: Record<number, string> = {}) =>
  Array.from({ length: 40 }, (_, at) => `${edits[at] ?? `step(${at});`}\n`).join("");

it("follows a pull request through a rebase, a push and its merge", async () => {
  const mine = { 30: "mine();" };
  const upstream = { 2: "theirs();\ntheirsToo();" };
  const { caller, workspace, repo, pull, pullRequestId } = await startReviewHarness({
    base: { "a.js": code(), "b.js": code() },
    pull: { title: "Change", files: { "a.js": code(mine), "b.js": code(mine), ".env": "KEY=one\n" } },
  });
  async function at(headSha: string) {
    await invoke(caller, "syncPull", ADDRESS);
    return { ...ADDRESS, headSha };
  }
  const first = await at(await pull.headSha());
  const marks = async (source: typeof first, who = caller) =>
    Object.fromEntries((await invoke(who, "getViewedFiles", { source })).map(({ path, state }) => [path, state]));
  const changed = async (source: typeof first, since?: string) =>
    (await invoke(caller, "getDiff", { source: { ...source, since } })).map(({ path }) => path);
  for (const path of ["a.js", "b.js", ".env"])
    await invoke(caller, "setFileViewed", { source: first, path, viewed: true });
  expect(await marks(first, (await seedMember(workspace.id)).caller)).toEqual({});

  expect(await invoke(caller, "getLastReviewedCommit", ADDRESS)).toBeNull();
  await db().user.update({ where: { id: caller.userId }, data: { githubLogin: "Reviewer" } });
  await pull.addReview({ author: "reviewer", state: "COMMENTED", body: "Read it." });

  await repo.commit({ files: { "a.js": code(upstream), "other.js": "other();\n" } });
  const rebased = await at(await pull.rebase());
  expect(await changed(rebased, first.headSha)).toEqual([]);
  expect(await marks(rebased)).toEqual({ "a.js": "viewed", "b.js": "viewed", ".env": "viewed" });

  const pushed = await at(await pull.push({ files: { "b.js": code({ 30: "mended();" }), ".env": "KEY=two\n" } }));
  expect(await changed(pushed, first.headSha)).toEqual([".env", "b.js"]);
  expect(await marks(pushed)).toEqual({ "a.js": "viewed", "b.js": "changed", ".env": "changed" });
  await invoke(caller, "setFileViewed", { source: pushed, path: "b.js", viewed: false });
  expect(await marks(first)).toEqual({ "a.js": "viewed", ".env": "viewed" });
  await expect(changed(pushed, "1".repeat(40))).rejects.toThrow("Commit 1111111 is no longer in the repository.");

  await pull.addReview({ author: "colleague", state: "COMMENTED", body: "So did I." });
  await pull.addReview({ author: "reviewer", state: "COMMENTED", body: `From a pipeline.\n${writeMarker("key.0")}` });
  await refreshConversation(pullRequestId);
  expect(await invoke(caller, "getLastReviewedCommit", ADDRESS)).toBe(first.headSha);

  await pull.merge();
  expect(await changed(await at(pushed.headSha), "parent")).toEqual([".env", "b.js"]);
});

it("reads a file redacted, and neither a credential file nor a very large one", async () => {
  const { caller, pull } = await startReviewHarness({
    base: {
      "a.js": `\uFEFFone();\r\nconst token = "${TOKEN}";\r\nlast();`,
      ".env": "KEY=one\n",
      "big.js": "go();\n".repeat(170_000),
    },
  });
  const source = { ...ADDRESS, headSha: await pull.headSha() };
  const read = (path: string) => invoke(caller, "getFileLines", { source, path });
  expect(await read("a.js")).toEqual(["one();", 'const token = "[REDACTED]";', "last();"]);
  await expect(read(".env")).rejects.toMatchObject({ code: "forbidden" });
  await expect(read("big.js")).rejects.toThrow("over a million characters");
  await expect(read("none.js")).rejects.toMatchObject({ code: "not_found" });
});
