import { expect, it, vi } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import type { Lines } from "@/lib/review/finding";
import { invoke } from "@/lib/services/registry";
import { applyRetention } from "@/lib/services/retention/apply-retention";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import type { Caller } from "@/lib/services/use-case";
import { removeDraftVersions } from "./drafts";

const head = (start: number, end = start): Lines => ({ side: "head", start, end });

async function setUp(options?: Parameters<typeof startReviewHarness>[0]) {
  const harness = await startReviewHarness(options);
  const { caller, pullRequestId } = harness;
  const { headSha } = await db().pullRequest.findUniqueOrThrow({ where: { id: pullRequestId } });
  const source = { owner: "acme", repo: "shop", number: 1, headSha };
  const mergeBaseSha = await invoke(caller, "getMergeBase", { source });
  const save = (body: string, lines: Lines | null, more: object = {}, who = caller) =>
    invoke(who, "saveDraftComment", {
      pullRequestId,
      commentId: crypto.randomUUID(),
      anchor: { commitSha: lines?.side === "base" ? mergeBaseSha : headSha, path: "pay.js", lines },
      body,
      ...more,
    });
  const list = (who = caller, at = headSha) =>
    invoke(who, "listDraftComments", { pullRequestId, headSha: at, mergeBaseSha });
  return { ...harness, save, list };
}

it("keeps a suggestion as typed, and follows only lines that a push left unchanged", async () => {
  const { save, list, pull, caller } = await setUp({
    base: { "pay.js": "const fee = 1;\nold();\n" },
    pull: { title: "Charge", files: { "pay.js": "const fee = 1;\ncharge(fee);\nrefund(fee);\n" } },
  });
  await save("moves", head(1, 2), { suggestedCode: "\n\tonce(fee);  \n" });
  await save("indented", head(3));
  await save("deleted", { side: "base", start: 2, end: 2 });
  await save("file", null);
  await expect(save(" ", head(2), { suggestedCode: "charge(fee);" })).rejects.toThrow("Write a comment");
  await expect(save("beyond", head(4))).rejects.toThrow("only 3 lines");
  await expect(save("no lines", null, { suggestedCode: "x" })).rejects.toThrow("only for lines of the new version");

  const pushed = await pull.push({ files: { "pay.js": "// Fees\nconst fee = 1;\ncharge(fee);\n  refund(fee);\n" } });
  expect(await list(caller, pushed)).toMatchObject([
    { body: "moves", lines: head(2, 3), outdated: false, suggestedCode: "\n\tonce(fee);  \n" },
    { body: "indented", lines: null, outdated: true, originalCode: "refund(fee);" },
    { body: "deleted", lines: { side: "base", start: 2 }, outdated: false, originalCode: "old();" },
    { body: "file", lines: null, outdated: false },
  ]);
  const reverted = await pull.push({ files: { "pay.js": "const fee = 1;\nold();\n", "other.js": "x\n" } });
  expect((await list(caller, reverted)).map(({ outdated }) => outdated)).toEqual([true, true, true, true]);
});

it("shows a draft only to its writer, and removes it with its version, its member or its age", async () => {
  const { save, list, caller: admin, workspace, pullRequestId } = await setUp();
  const { caller } = await seedMember(workspace.id);
  const linkSession = async (id: string): Promise<Caller> => {
    await db().session.create({ data: { id, token: id, userId: caller.userId, expiresAt: new Date() } });
    return { ...caller, confined: true, linkSessionId: id };
  };
  const [byLink, byOtherLink] = [await linkSession("one"), await linkSession("two")];
  const events = await db().event.count();
  const first = await save("mine", head(2), { commentId: "mine" }, caller);
  await save("by link", head(2), {}, byLink);
  expect(await db().event.count()).toBe(events);

  for (const other of [admin, byOtherLink, { ...caller, token: { name: "agent", scopes: ["triage" as const] } }]) {
    expect(await list(other)).toEqual([]);
    await expect(save("theirs", head(2), { commentId: "mine" }, other)).rejects.toThrow();
    await expect(invoke(other, "deleteDraftComment", { commentId: "mine" })).rejects.toThrow("no such draft");
  }
  expect(await list(byLink)).toMatchObject([{ body: "by link" }]);
  await save("edited", head(3), { commentId: "mine" }, caller);
  expect(await removeDraftVersions(db(), [first.version])).toBe(0);
  expect(await list(caller)).toMatchObject([{ body: "edited", lines: head(2) }]);

  await invoke(admin, "removeMember", { userId: caller.userId });
  await save("old", null);
  const where = { pullRequestId };
  const long = { updatedAt: new Date(0) };
  await db().draftComment.updateMany({ where, data: long });
  vi.stubEnv("CONTROL_CENTER_RETENTION_DAYS", "30");
  for (const [state, left] of [
    ["open", 1],
    ["merged", 0],
  ] as const) {
    await db().pullRequest.update({ where: { id: pullRequestId }, data: { state, ...long } });
    await applyRetention(new AbortController().signal);
    expect(await db().draftComment.count({ where })).toBe(left);
  }
});

it("leaves either the comment or the finding that was made of it", async () => {
  const { save, list, caller, review, assessment } = await setUp();
  const { version } = await save("Charged twice", head(2));
  const { passId } = await review("light");
  const claim = {
    kind: "bug",
    priority: "P1",
    category: "correctness",
    title: "Twice",
    body: "",
    confidence: 1,
  } as const;
  const make = (lines: Lines) =>
    invoke(caller, "addFinding", { passId, claim, path: "pay.js", lines, replacesDraft: version });
  const counts = async () => [(await list()).length, (await assessment(passId)).findings.length];

  await expect(make(head(40))).rejects.toThrow("only 3 lines");
  expect(await counts()).toEqual([1, 0]);
  await Promise.allSettled([make(head(2)), make(head(2))]);
  expect(await counts()).toEqual([0, 1]);
});
