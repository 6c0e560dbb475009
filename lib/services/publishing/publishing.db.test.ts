import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { markedFindings } from "@/lib/review/publish/testing/markdown";
import type { ReviewWrite } from "@/lib/review/publish/write";
import { numberedFile } from "@/lib/sample/github/testing/shop";
import { addFinding } from "@/lib/sample/testing/panel-script";
import { invoke } from "../registry";
import { BLOCKER, startPublishHarness } from "./testing/publish-harness";

const CLAIM = { kind: "bug", priority: "P1", category: "correctness", title: "Mine", body: "", confidence: 1 } as const;

test("GitHub gets exactly what the preview showed, with secrets redacted", async () => {
  const { pull, findings, preview, publish, state, passStatus } = await startPublishHarness();
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const draft = {
    note: `Thanks @author. Rotate ${token}`,
    rewordings: { [findings[0]?.id ?? ""]: { title: `Leaks ${token}`, body: `Uses \`${token}\`` } },
  };
  const { writes, identity } = await preview(draft);
  await publish(draft);

  const [{ body, comments }] = writes as [ReviewWrite];
  const commitId = await pull.headSha();
  expect(await pull.reviews()).toMatchObject([
    { author: identity.login, event: "REQUEST_CHANGES", commitId, body, comments },
  ]);
  expect(comments).toMatchObject([{ line: 2, body: expect.stringContaining("```suggestion\nchargeOnce(fee);\n```") }]);
  expect(JSON.stringify(writes)).not.toContain(token.slice(4));
  expect(await passStatus()).toBe("completed");
  expect(await state()).toMatchObject({ action: null, latest: { status: "published" } });
});

test("when GitHub cannot list a huge diff, our own hunks give only anchors that it accepts", async () => {
  const at = (file_path: string, original_code: string) =>
    addFinding(`${file_path}: ${original_code}`, { file_path, original_code });
  const { standIn, pull, publish } = await startPublishHarness(
    [at("a.txt", "changed 10"), at("a.txt", "line 30"), at("long.txt", "line 2100")],
    {
      base: { "a.txt": numberedFile(40) },
      pull: { title: "Huge", files: { "a.txt": numberedFile(40, [10]), "long.txt": numberedFile(2100) } },
    },
  );
  standIn.injectFault("listFiles", { kind: "huge-diff" }, { times: Infinity });
  await publish();
  expect(standIn.requests("createReview").map(({ status }) => status)).toEqual([200]);
  expect(await pull.reviews()).toMatchObject([
    { comments: [{ path: "a.txt", line: 10 }], body: expect.stringContaining("line 2100") },
  ]);
});

test("awkward anchors and fixes are placed so that GitHub refuses nothing", async () => {
  const at = (title: string, original_code: string, fields = {}) =>
    addFinding(title, { file_path: "a.txt", original_code, ...fields });
  const head = numberedFile(220, [4, 201, 202]);
  const { standIn, pull, publish } = await startPublishHarness(
    [
      at("Outside", "line 108"),
      at("Fenced", "changed 4", { suggested_code: "```\nfenced\n```" }),
      at("Sticks out", head.split("\n").slice(192, 205).join("\n"), { suggested_code: "shorter" }),
      at("Unindented", "return total", { file_path: "Ñandú/pay.py", suggested_code: "return round(total)" }),
      at("Removed", "guard()", { file_path: "gone.js" }),
    ],
    {
      base: { "a.txt": numberedFile(220), "gone.js": "guard()\n" },
      pull: {
        title: "Rework",
        files: { "a.txt": head, "gone.js": null, "Ñandú/pay.py": "def f():\n    return total\n" },
      },
    },
  );
  await publish();
  const [review] = await pull.reviews();
  expect(standIn.requests("createReview")).toHaveLength(1);
  expect(review?.body).toContain("#### P1 · Outside");
  expect(review?.comments).toMatchObject([
    { line: 4, body: expect.stringContaining("````suggestion\n```\nfenced") },
    { start_line: 198, line: 205, body: expect.stringContaining("```txt\nshorter") },
    { path: "gone.js", side: "LEFT", line: 1 },
    { path: "Ñandú/pay.py", body: expect.stringContaining("```suggestion\n    return round(total)") },
  ]);
});

test("a preview that is out of date sends nothing, and a stale Ship goes as a comment on the old commit", async () => {
  const minor = { ...BLOCKER, arguments: { ...BLOCKER.arguments, priority: "P2" } };
  const { caller, passId, pull, preview, publish, passStatus } = await startPublishHarness([minor]);
  const [{ fingerprint, event }, commitId] = [await preview(), await pull.headSha()];
  expect(event).toBe("APPROVE");
  await pull.push({ files: { "pay.js": "const fee = 1;\n", "other.js": "x\n" } });
  expect(await invoke(caller, "publishReview", { passId, fingerprint })).toEqual({ status: "outdated" });
  expect(await passStatus()).toBe("awaiting_approval");

  expect((await preview()).loweredBecause).toEqual([expect.stringContaining("changed since")]);
  await publish();
  expect(await pull.reviews()).toMatchObject([{ event: "COMMENT", commitId, comments: [{ line: 2 }] }]);
});

test("only a publisher of this workspace publishes, once however often they press, only the newest pass, and only with a token", async () => {
  const { caller, workspace, standIn, pull, passId, pullRequestId, preview, drive, review } =
    await startPublishHarness();
  const input = { passId, fingerprint: (await preview()).fingerprint };
  const [{ caller: viewer }, { caller: stranger }] = [await seedMember(workspace.id, "viewer"), await seedWorkspace()];
  expect((await invoke(viewer, "getPublishState", { pullRequestId })).action).toBeNull();
  await expect(invoke(viewer, "publishReview", input)).rejects.toMatchObject({ code: "forbidden" });
  for (const name of ["getPublishState", "previewPublication", "publishReview"] as const) {
    await expect(invoke(stranger, name, { ...input, pullRequestId })).rejects.toMatchObject({ code: "not_found" });
  }

  const press = () => invoke(caller, "publishReview", input);
  const results = await Promise.all([press(), press(), press()]);
  expect(results.map(({ status }) => status).sort()).toEqual(["already", "already", "started"]);
  const publications = await db().publication.findMany({ where: { passId } });
  const stop = invoke(stranger, "stopPublishing", { publicationId: publications[0]?.id ?? "" });
  await expect(stop).rejects.toMatchObject({ code: "not_found" });
  for (const { id } of publications) await drive(id);
  expect(await press()).toEqual({ status: "already", publicationId: publications[0]?.id });
  expect(await pull.reviews()).toHaveLength(1);

  const newer = await review("light");
  await expect(press()).rejects.toThrow("A newer review");
  await invoke(caller, "saveGitHubConnection", { address: standIn.apiUrl, kind: "anonymous" });
  await expect(invoke(caller, "previewPublication", { passId: newer.passId })).rejects.toThrow("needs a GitHub token");
});

describe("an update", () => {
  test("withdraws our change request once the blocker is gone", async () => {
    const { pull, findings, publish, state, triage } = await startPublishHarness();
    const unticked = [findings[1]?.id ?? ""];
    await publish({ unticked });
    expect(await state()).toMatchObject({ onlyHeldBack: true });
    await triage("dismiss", 0);
    expect(await state()).toMatchObject({ action: "update", onlyHeldBack: false });
    await publish({ commentOnly: true });
    expect(await pull.reviews()).toMatchObject([
      { state: "DISMISSED" },
      { state: "COMMENTED", comments: [], body: expect.stringMatching(/^## Control Center review update: Ship/) },
    ]);
    expect(await state()).toMatchObject({ onlyHeldBack: true });
  });

  test("posts only the new finding, and withdraws our approval", async () => {
    const { caller, passId, pull, publish } = await startPublishHarness([addFinding("Old", { priority: "P3" })]);
    await publish();
    const lines = { side: "head", start: 3, end: 3 } as const;
    const { findingId } = await invoke(caller, "addFinding", { passId, claim: CLAIM, path: "pay.js", lines });
    await publish();
    const [first, update] = await pull.reviews();
    expect(first).toMatchObject({ event: "APPROVE", state: "DISMISSED" });
    expect([update, ...(update?.comments ?? [])].flatMap((post) => markedFindings(post?.body ?? ""))).toEqual([
      findingId,
    ]);
    expect(update?.body).toContain("1 inline, 1 posted earlier");
  });
});
