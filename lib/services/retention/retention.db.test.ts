import { existsSync, mkdirSync, utimesSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { loadArtifact, storeArtifact } from "@/lib/db/artifacts";
import { sweepBlobs } from "@/lib/db/blobs";
import { db } from "@/lib/db/client";
import type { Prisma, RunStatus } from "@/lib/db/generated/client";
import { BARE_RUN, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { loadTranscript, storeMessages } from "@/lib/db/traces";
import { CachedClone } from "@/lib/git/cached-clone";
import { cloneDir } from "@/lib/git/clone-dir";
import { sandboxFolder } from "@/lib/sandbox/input-folder";
import { applyRetention } from "./apply-retention";

const LONG_AGO = new Date(0);

function oldFolder(folder: string) {
  mkdirSync(folder, { recursive: true });
  utimesSync(folder, LONG_AGO, LONG_AGO);
  return folder;
}

test("only what is old and needed by nothing goes, and it says that it went", async () => {
  const { workspaceId } = (await seedWorkspace()).caller;
  for (const id of ["idle", "busy", "cited", "reviewed", "opened"]) {
    await db().repository.create({ data: { id, workspaceId, owner: "acme", name: id, htmlUrl: "" } });
    oldFolder(cloneDir(id));
  }
  await CachedClone.open(cloneDir("opened"));
  const worktree = oldFolder(path.join(await sandboxFolder("runs"), "left"));

  const pipeline = (status: RunStatus, repositoryId = "idle") => ({ status, repositoryId });
  const panel = (id: string, status: RunStatus) =>
    ({ kind: "panel", status, panel: { create: { id, kind: "jury", title: "", request: {} } } }) as const;
  const runs: Record<string, Partial<Prisma.RunUncheckedCreateInput>> = {
    finished: pipeline("finished"),
    failed: pipeline("failed"),
    sat: panel("sat", "finished"),
    sitting: panel("sitting", "running"),
    running: pipeline("running", "busy"),
    waiting: pipeline("waiting", "busy"),
    retried: { ...pipeline("finished"), steps: { create: { node: "open", status: "finished" } } },
    cited: pipeline("finished"),
    inspected: pipeline("finished"),
    evidence: { kind: "replay" },
    open: pipeline("finished"),
  };
  for (const [id, more] of Object.entries(runs)) {
    await db().run.create({ data: { id, workspaceId, ...BARE_RUN, createdAt: LONG_AGO, ...more } });
    const assignment = id === "running" ? { task: "inspect", traceId: "inspected" } : {};
    await db().agentRun.create({
      data: { id, runId: id, node: "", attempt: 1, agent: "qa", model: "", assignment, startedAt: LONG_AGO },
    });
    const messages = ["shared", id].map((text) => ({ role: "user" as const, text }));
    await storeMessages(workspaceId, id, { from: 0, messages });
    await storeArtifact(db(), { workspaceId, runId: id }, "file", Buffer.from(id));
  }
  await db().replayCase.create({
    data: {
      workspaceId,
      repositoryId: "cited",
      key: "",
      intent: "",
      expectedOutcome: "",
      traceRefs: ["trace:cited"],
      replays: { create: { id: "replay", runId: "evidence", purpose: "replay" } },
    },
  });
  const commit = { headSha: "", baseRef: "", createdAt: LONG_AGO };
  const pass = { ...commit, id: "pass", number: 1, runId: "open", level: "light" };
  await db().pullRequest.create({
    data: {
      ...commit,
      repositoryId: "reviewed",
      number: 1,
      state: "open",
      draft: false,
      updatedAt: LONG_AGO,
      title: "",
      body: "",
      author: "",
      htmlUrl: "",
      headRef: "",
      space: { create: { passes: { create: pass } } },
    },
  });
  await db().space.updateMany({ data: { activePassId: "pass" } });

  const left = async () => ({
    blobs: await db().blob.count({ where: { workspaceId } }),
    folders: ["idle", "busy", "cited", "reviewed", "opened"].filter((id) => existsSync(cloneDir(id))).join(" "),
    worktree: existsSync(worktree),
  });
  await applyRetention(new AbortController().signal);
  expect(await left()).toEqual({ blobs: 23, folders: "idle busy cited reviewed opened", worktree: true });

  vi.stubEnv("CONTROL_CENTER_RETENTION_DAYS", "30");
  oldFolder(cloneDir("opened"));
  await CachedClone.open(cloneDir("opened"));
  await applyRetention(new AbortController().signal);
  expect(await left()).toEqual({ blobs: 17, folders: "busy cited reviewed opened", worktree: false });
  for (const id of Object.keys(runs)) {
    const read = await Promise.allSettled([loadTranscript(workspaceId, id), loadArtifact(workspaceId, id, "file")]);
    const removed = { reason: { message: expect.stringContaining("was removed") } };
    expect(read, id).toMatchObject(
      ["finished", "failed", "sat"].includes(id)
        ? [removed, removed]
        : [{ value: [{ text: "shared" }, { text: id }] }, { value: Buffer.from(id) }],
    );
  }
});

test("a sweep leaves an unused blob that a run is just storing again", async () => {
  const { workspaceId } = (await seedWorkspace()).caller;
  const { id: runId } = await db().run.create({ data: { workspaceId, ...BARE_RUN } });
  await storeArtifact(db(), { workspaceId, runId }, "file", Buffer.from("same"));
  await db().artifact.deleteMany({ where: { runId } });
  const { sweep } = await db().$transaction(async (tx) => {
    await storeArtifact(tx, { workspaceId, runId }, "file", Buffer.from("same"));
    const sweep = sweepBlobs(workspaceId);
    const waiters = () => db().$queryRaw`
      SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`;
    await expect.poll(waiters, { timeout: 20_000 }).toHaveLength(1);
    return { sweep };
  });
  await sweep;
  expect(String(await loadArtifact(workspaceId, runId, "file"))).toBe("same");
});
