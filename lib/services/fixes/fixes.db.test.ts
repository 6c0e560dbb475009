import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { agentOf } from "@/lib/mcp/testing/agent-of";
import { progressOf } from "@/lib/review/rereview/progress";
import { editFile, fixAnswers } from "@/lib/sample/testing/fix-script";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { hasSandbox } from "@/lib/sandbox/testing/has-sandbox";
import { advanceNote } from "@/lib/services/publishing/notes";
import { invoke } from "@/lib/services/registry";
import { removeOldTraces } from "@/lib/services/retention/old-traces";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { cancel, retry } from "@/lib/services/testing/runs";

const SECRET = ["q8Zr", "T2vL", "x9Wp", "K4mN", "b7Yc"].join("");
/** What marks the value as a secret lies outside a patch of the last line. */
const MANIFEST = `apiVersion: v1\nkind: Secret\nmetadata:\n  name: app\nstringData:\n  a: ""\n  b: ""\n  signing: ${SECRET}\ntype: Opaque\n`;
const fee = (value: number, above = "") => ({ "fee.py": `${above}def fee():\n    return ${value}\n` });
const TEST = {
  path: "test_fee.py",
  command: "python3 -m unittest",
  arguments: ["test_fee"],
  failure_text: "fee was -1",
  content:
    "import unittest\nfrom fee import fee\n\nclass Fee(unittest.TestCase):\n    def test_fee(self):\n        self.assertTrue(fee() > 0, f'fee was {fee()}')\n",
};
const OTHER_TEST =
  "import unittest\n\nclass Sum(unittest.TestCase):\n    def test_sum(self):\n        self.assertEqual(1 + 1, 2)\n";

async function startReviewed() {
  const negative = addFinding("The fee is negative", { file_path: "fee.py", original_code: "return -1" });
  const harness = await startReviewHarness({
    base: { ...fee(1), "test_sum.py": OTHER_TEST, "app.yml": MANIFEST },
    pull: { title: "Change the fee", files: fee(-1) },
    script: panelScript({
      review: ({ prompt, turn }) => ({
        calls: [...(turn === 1 && /\d \+ +return -1/.test(prompt) ? [negative] : []), finish()],
      }),
      ...fixAnswers([editFile("fee.py", "return -1", "return 2"), editFile("app.yml", "Opaque", "Other")], TEST),
    }),
  });
  const { caller, pullRequestId } = harness;
  const { passId, findings } = await harness.review("light");
  const findingIds = [findings[0]!.id];
  return {
    ...harness,
    passId,
    findingIds,
    start: async () => (await invoke(caller, "startFix", { findingIds })).fixId,
    read: (fixId: string) => invoke(caller, "getFix", { fixId }),
    async deliver() {
      for (const { id } of await db().note.findMany({ where: { pullRequestId, ended: false } })) await advanceNote(id);
    },
  };
}

test.runIf(hasSandbox)("a proven fix is committed once, and the re-review closes its finding by the test", async () => {
  const { caller, pull, pullRequestId, passId, start, work, read, deliver, review, assessment } = await startReviewed();
  const [{ id: repositoryId }] = await invoke(caller, "listRepositories", {});
  await invoke(caller, "setSandbox", { repositoryId, on: true });
  expect(await invoke(caller, "getFixReadiness", { pullRequestId })).toEqual({ refusal: null, untested: null });
  const [fixId, second] = await Promise.all([start(), start()]);
  expect(second).toBe(fixId);
  await expect(invoke(caller, "commitFix", { fixId })).rejects.toThrow("has no patch");
  await work(fixId);
  expect(await read(fixId)).toMatchObject({ problem: null, report: { label: "proven" } });
  const { proof } = (await assessment(passId)).findings[0]!;
  expect(proof).toMatchObject({ label: "reproduced", test: { path: TEST.path } });
  const { commands } = await invoke(caller, "getReplay", { replayId: proof!.replayId });
  expect(commands.map(({ label, exitCode }) => [label, exitCode])).toEqual([
    ["head", 1],
    ["own_fix", 0],
  ]);

  await Promise.all([invoke(caller, "commitFix", { fixId }), invoke(caller, "commitFix", { fixId })]);
  await deliver();
  await invoke(caller, "commitFix", { fixId });
  const { commit } = await read(fixId);
  expect(commit).toEqual({ state: "sent", problem: null, url: expect.stringContaining(await pull.headSha()) });
  const { entries } = await invoke(caller, "getAuditLog", { topic: "reviews" });
  expect(entries.filter(({ subject }) => subject === "fix").map(({ phrase }) => phrase)).toEqual([
    expect.stringMatching(/^asked to commit a fix of “The fee is negative” to \S/),
    "asked for a fix of “The fee is negative”",
  ]);
  const [fixed] = (await review("light")).findings;
  expect([progressOf(fixed!), fixed?.past?.check?.byTest]).toEqual(["fixed", true]);

  await removeOldTraces(new Date(Date.now() + 60_000), new AbortController().signal);
  await expect(invoke(caller, "getFixPatch", { fixId })).rejects.toThrow("was removed");
});

test("a retry is at the present head, a moved head leaves the other ways, and a secret stays with those who may publish", async () => {
  const { caller, pull, pullRequestId, passId, findingIds, start, work, read, deliver, assessment } =
    await startReviewed();
  expect((await invoke(caller, "getFixReadiness", { pullRequestId })).untested).toContain("sandbox is off");
  const fixId = await start();
  await cancel(caller, fixId);
  const headSha = await pull.push({ files: fee(-1, "# Later.\n") });
  const other = await start();
  await expect(retry(caller, fixId)).rejects.toThrow("Another fix");
  await cancel(caller, other);
  await retry(caller, fixId);
  await work(fixId);
  expect(await read(fixId)).toMatchObject({ headSha, problem: null, report: { label: "not_run" } });
  expect((await assessment(passId)).findings[0]?.proof).toBeUndefined();
  await expect(retry(caller, fixId)).rejects.toThrow("has its patch");

  const { caller: viewer } = await seedMember(caller.workspaceId, "viewer");
  const agent = await agentOf(caller, "Editor", ["read", "review"]);
  const { text } = await agent.attempt("fix_finding", { fix_id: fixId });
  expect(JSON.parse(text).fix).toMatchObject({ patch: expect.stringContaining("+    return 2"), patch_redacted: true });
  expect(JSON.stringify([text, await read(fixId), await invoke(viewer, "getFixPatch", { fixId })])).not.toContain(
    SECRET,
  );
  expect((await invoke(caller, "getFixPatch", { fixId })).patch).toContain(SECRET);
  expect((await agent.attempt("publish_fix", { fix_id: fixId, as: "commit" })).text).toContain('"publish" scope');

  expect(await invoke(caller, "getCommitObstacle", { fixId })).toBeNull();
  await pull.push({ files: { "notes.md": "Later.\n" } });
  expect(await invoke(caller, "getCommitObstacle", { fixId })).toContain("has moved");
  await expect(invoke(caller, "commitFix", { fixId })).rejects.toThrow("has moved");
  for (let press = 0; press < 2; press++) await invoke(caller, "suggestFix", { fixId }).then(deliver);
  expect(await pull.reviews()).toHaveLength(1);
  expect(await read(fixId)).toMatchObject({ commit: null, suggestions: { state: "sent" } });

  await removeOldTraces(new Date(Date.now() + 60_000), new AbortController().signal);
  await expect(invoke(caller, "getFixPatch", { fixId })).rejects.toThrow("was removed");
  await db().filing.updateMany({ where: { id: { in: findingIds } }, data: { state: "dismissed" } });
  await expect(start()).rejects.toThrow("is dismissed");
});
