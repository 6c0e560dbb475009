import { describe, expect, test, vi } from "vitest";
import { openPull } from "@/lib/cli/review/open-pull";
import { db } from "@/lib/db/client";
import { repositoryIdOf } from "@/lib/mcp/find-repository";
import { pullAddedIfNew } from "@/lib/mcp/review-handlers";
import { pullEvent } from "@/lib/sample/github/testing/deliveries";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { startBotHarness } from "@/lib/services/bot/testing/bot-harness";
import { syncWorkspace } from "@/lib/services/inbox/sync-workspace";
import { connectedShop } from "@/lib/services/inbox/testing/connected-shop";
import { seedPass } from "@/lib/services/inbox/testing/seed-pass";
import { advancePublication } from "@/lib/services/publishing/outbox";
import { BLOCKER, startPublishHarness, UNANCHORED } from "@/lib/services/publishing/testing/publish-harness";
import { findPull } from "@/lib/services/pulls/find-pull";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import type { Caller } from "@/lib/services/use-case";

const SHOP = { owner: "acme", repo: "shop", number: 1 };
const STORE = { owner: "newco", repo: "store", number: 1 };
const store = { owner: "newco", name: "store" };
const files = { "new.ts": "new\n" };

const add = (caller: Caller, reference: string) => invoke(caller, "addToInbox", { reference });
const listed = (caller: Caller) => invoke(caller, "listRepositories", {});
const names = async (caller: Caller) => (await listed(caller)).map(({ fullName }) => fullName);

/** As the worker does it, which asks for the name only when an answer gives cause. */
async function sync({ workspaceId }: Caller) {
  await db().repository.updateMany({ where: { workspaceId }, data: { nextSyncAt: new Date(0) } });
  await syncWorkspace(workspaceId, "due");
}

async function addTrigger({ workspaceId, actorId: addedById }: Caller, repositories: string[]) {
  const rule = { event: "merged", repositories };
  const { id } = await db().trigger.create({ data: { workspaceId, addedById, pipeline: "pr_review", rule } });
  return async () => (await db().trigger.findUniqueOrThrow({ where: { id } })).rule;
}

/** As a release that knew no ids left it. */
const forgetIds = ({ workspaceId }: Caller) =>
  db().repository.updateMany({ where: { workspaceId }, data: { hostId: null, identifiedAt: null } });

describe("a repository that moves", () => {
  test.each(["acme/shop", "acme/shop#1"])("added as %s, it stays one, under both names", async (reference) => {
    const { caller, repo } = await connectedShop();
    await add(caller, reference);
    const { id, repositoryId } = await findPull(caller, SHOP);
    const rule = await addTrigger(caller, ["!ACME/shop", "acme/*"]);
    await repo.move(store);
    await sync(caller);

    expect(await listed(caller)).toMatchObject([{ fullName: "newco/store", openPulls: 1, syncError: null }]);
    await Promise.all([add(caller, "newco/store"), add(caller, "acme/shop")]);
    expect(await names(caller)).toEqual(["newco/store"]);
    expect(await invoke(caller, "getPull", { ...SHOP, repo: "Shop" })).toMatchObject({ id, ...STORE });
    expect(await repositoryIdOf(caller, "Acme/Shop")).toBe(repositoryId);
    expect((await invoke(caller, "getInbox", { repository: "acme/shop" })).groups).toHaveLength(1);
    expect(await rule()).toMatchObject({ repositories: ["!newco/store", "acme/*"] });
  });

  test("adding its new name before any sync, and moving back, make no second one", async () => {
    const { caller, repo } = await connectedShop();
    await add(caller, "acme/shop");
    const moved = await repo.move(store);
    await add(caller, "newco/store#1");
    expect(await listed(caller)).toMatchObject([{ fullName: "newco/store", watched: true }]);
    await moved.move(repo.ref);
    await sync(caller);
    expect(await listed(caller)).toMatchObject([{ fullName: "acme/shop", formerNames: ["newco/store"] }]);
  });

  test("an App follows it by a webhook, and by a sync when it has no id yet", async () => {
    const { caller, repo, standIn, deliver, settle, pullRequestId } = await startBotHarness();
    const moved = await repo.move(store);
    await moved.pull(1).edit({ title: "Edited" });
    const ref = { ...moved.pull(1).ref, id: (await standIn.state()).repos[0]!.id };
    await deliver(pullEvent(ref));
    await settle();
    expect(await findPull(caller, STORE)).toMatchObject({ id: pullRequestId, title: "Edited" });

    await forgetIds(caller);
    await moved.move({ owner: "newco", name: "market" });
    await standIn.revokeTokens("helper[bot]");
    await sync(caller);
    expect(await listed(caller)).toMatchObject([{ fullName: "newco/market", syncError: null }]);
  });

  test("the command line opens it by its old name", async () => {
    const { repo, standIn, token } = await connectedShop();
    await repo.move(store);
    vi.stubEnv("GITHUB_API_URL", standIn.apiUrl);
    vi.stubEnv("GH_TOKEN", token);
    vi.stubEnv("GH_ENTERPRISE_TOKEN", token);
    const { pullRequest } = await openPull("acme/shop#1", ".", new AbortController().signal);
    expect(pullRequest?.pull).toEqual({ ...store, number: 1 });
  });

  test("two that swap names keep their own pull requests", async () => {
    const { caller, repo, standIn } = await connectedShop();
    const other = await standIn.createRepository({ ...store, files });
    await other.openPull({ title: "Of the other", files: { "b.ts": "b\n" } });
    await add(caller, "acme/shop");
    await add(caller, "newco/store");
    const [first, second] = [await findPull(caller, SHOP), await findPull(caller, STORE)];
    const aside = await repo.move({ owner: "acme", name: "aside" });
    await other.move(repo.ref);
    await aside.move(store);
    await sync(caller);
    expect(await findPull(caller, STORE)).toMatchObject({ id: first.id, title: first.title });
    expect(await findPull(caller, SHOP)).toMatchObject({ id: second.id, title: second.title });
  });
});

describe("a new repository that takes the name", () => {
  async function reusedName(fate: "moved" | "deleted", pulls = 1) {
    const shop = await connectedShop();
    await add(shop.caller, "acme/shop");
    const old = await findPull(shop.caller, SHOP);
    await (fate === "moved" ? shop.repo.move(store) : shop.repo.delete());
    const successor = await shop.standIn.createRepository({ ...shop.repo.ref, files });
    if (pulls > 0) await successor.openPull({ title: "Unrelated", files: { "b.ts": "b\n" } });
    return { ...shop, old };
  }

  test.each([0, 1])("with %d pull requests, it leaves the old one's alone", async (pulls) => {
    const { caller, old } = await reusedName("moved", pulls);
    await sync(caller);
    expect(await findPull(caller, STORE)).toMatchObject({ id: old.id, title: old.title, state: "open" });
    await invoke(caller, "refreshInbox", {});
    await expect(findPull(caller, SHOP)).rejects.toMatchObject({ code: "not_found" });
  });

  test("a review that starts before the sync reads the old one, and MCP the new one", async () => {
    const { caller, old } = await reusedName("moved");
    expect(await refreshPull(old.id)).toMatchObject({ title: old.title });
    expect(await pullAddedIfNew(caller, SHOP)).toMatchObject({ title: "Unrelated" });
    expect(await names(caller)).toEqual(["acme/shop", "newco/store"]);
  });

  test.each(["moved", "deleted"] as const)("it can be added at once, when the old one was %s", async (fate) => {
    const { caller, old } = await reusedName(fate);
    await add(caller, "acme/shop");
    await sync(caller);
    expect((await findPull(caller, SHOP)).title).toBe("Unrelated");
    expect(await db().pullRequest.findUnique({ where: { id: old.id } })).toMatchObject({ title: old.title });
    expect((await listed(caller)).find(({ id }) => id === old.repositoryId)).toMatchObject(
      fate === "moved"
        ? { fullName: "newco/store", syncError: null }
        : { syncError: expect.stringContaining("acme/shop is now another repository") },
    );
  });

  test("a review that is on its way goes to the old one", async () => {
    const { repo, standIn, press, drive } = await startPublishHarness();
    const publicationId = await press();
    const moved = await repo.move(store);
    const successor = await standIn.createRepository({ ...repo.ref, files });
    const unrelated = await successor.openPull({ title: "Unrelated", files: { "b.ts": "b\n" } });
    await drive(publicationId);
    expect([await moved.pull(1).reviews(), await unrelated.reviews()]).toMatchObject([
      [{ event: "REQUEST_CHANGES" }],
      [],
    ]);
  });

  test("one that was stored without an id is told from it by age", async () => {
    const { caller, old } = await reusedName("moved");
    await forgetIds(caller);
    await db().repository.update({ where: { id: old.repositoryId }, data: { createdAt: new Date(0) } });
    await db().pullRequest.update({ where: { id: old.id }, data: { createdAt: new Date(0) } });
    await sync(caller);
    expect(await db().pullRequest.findUnique({ where: { id: old.id } })).toMatchObject({ title: old.title });
    expect((await listed(caller))[0]?.syncError).toContain("is now another repository");
  });
});

describe("twins that an earlier release made", () => {
  /** Reviews `acme/shop#1`, moves it, and reviews it again as a second repository. */
  async function twins({ push = false } = {}) {
    let calls = [
      BLOCKER,
      UNANCHORED,
      addFinding("Refunds are doubled", { file_path: "pay.js", original_code: "refund(fee);" }),
    ];
    const harness = await startReviewHarness({
      script: panelScript({ review: () => ({ calls: [...calls, finish()] }) }),
    });
    const { caller, repo, work, assessment } = harness;
    const first = await harness.review("light");
    const { fingerprint } = await invoke(caller, "previewPublication", { passId: first.passId });
    const sent = await invoke(caller, "publishReview", { passId: first.passId, fingerprint });
    while ("publicationId" in sent && (await advancePublication(sent.publicationId)) !== null);

    const moved = await repo.move(store);
    if (push)
      await moved.pull(1).push({ files: { "pay.js": "// Fees\nconst fee = 1;\ncharge(fee);\nrefund(fee);\n" } });
    await forgetIds(caller);
    await add(caller, "newco/store");
    calls = [BLOCKER];
    const twin = await findPull(caller, STORE);
    const { passId } = await invoke(caller, "startReview", { pullRequestId: twin.id, level: "light" });
    await work(passId);
    const second = { passId, ...(await assessment(passId)) };
    expect(await names(caller)).toEqual(["acme/shop", "newco/store"]);

    const triage = (pass: typeof first, type: "dismiss" | "confirm") => {
      const findingId = pass.findings.find(({ priority }) => priority === "P0")!.id;
      return invoke(caller, "triageReview", { passId: pass.passId, steps: [{ type, findingId }] });
    };
    return { ...harness, first, second, twin, triage };
  }

  test("they become one with every pass, finding, publication, rule, case and trigger", async () => {
    const { caller, first, second, twin, assessment, work } = await twins({ push: true });
    const { workspaceId, actorId: createdById } = caller;
    const { repositoryId } = twin;
    await db().learnedRule.create({ data: { repositoryId, createdById, text: "Fees are in cents." } });
    await db().replayCase.create({ data: { workspaceId, repositoryId, key: "k", intent: "i", expectedOutcome: "o" } });
    const rule = await addTrigger(caller, ["acme/shop", "newco/store"]);
    await forgetIds(caller);
    await sync(caller);

    const [repository, ...others] = await listed(caller);
    expect([repository, others]).toMatchObject([{ fullName: "newco/store", openPulls: 1, syncError: null }, []]);
    expect(await invoke(caller, "getRepositoryContents", { repositoryId: repository!.id })).toMatchObject({
      reviews: 2,
      findings: 3,
      learnedRules: 1,
      cases: 1,
    });
    expect(await rule()).toMatchObject({ repositories: ["newco/store"] });
    expect(await invoke(caller, "listPasses", SHOP)).toMatchObject([{ number: 2 }, { number: 1, status: "completed" }]);
    expect((await assessment(first.passId)).findings).toEqual(first.findings);
    expect((await invoke(caller, "getPull", SHOP)).pass).toMatchObject({
      id: second.passId,
      verdict: { counts: { P0: 1, P1: 1, P2: 1 } },
    });

    // What the first one published is not posted again, and the next review builds on both.
    const { fingerprint } = await invoke(caller, "previewPublication", { passId: second.passId });
    const sent = await invoke(caller, "publishReview", { passId: second.passId, fingerprint });
    while ("publicationId" in sent && (await advancePublication(sent.publicationId)) !== null);
    const writes = await db().outbound.findMany({ where: { publication: { passId: second.passId } } });
    expect(writes.map(({ findingIds }) => findingIds)).toEqual([[]]);
    const next = await invoke(caller, "startReview", { pullRequestId: twin.id, level: "light", scope: "everything" });
    await work(next.passId);
    expect((await assessment(next.passId)).findings).toHaveLength(3);
  });

  test.each([
    ["first", "dismissed"],
    ["second", "consensus-ready"],
  ] as const)("the later triage wins, when it was done in the %s", async (later, status) => {
    const { caller, first, second, triage, assessment } = await twins();
    if (later === "first") await triage(second, "confirm");
    await triage(first, "dismiss");
    if (later === "second") await triage(second, "confirm");
    await sync(caller);
    const { findings, verdict } = await assessment(second.passId);
    expect(findings.filter(({ priority }) => priority === "P0")).toMatchObject([{ status }]);
    expect((await invoke(caller, "getPull", STORE)).pass?.verdict?.counts).toEqual(verdict.counts);
  });

  test("they wait for a running review", async () => {
    const { caller, repo } = await connectedShop();
    await add(caller, "acme/shop");
    const { id, runId } = await seedPass(caller, 1, { status: "in_progress" });
    await repo.move(store);
    await forgetIds(caller);
    await add(caller, "newco/store");
    await sync(caller);
    expect(await names(caller)).toHaveLength(2);
    await db().run.update({ where: { id: runId }, data: { status: "cancelled" } });
    await sync(caller);
    expect(await names(caller)).toEqual(["newco/store"]);
    expect((await invoke(caller, "getPull", STORE)).pass?.id).toBe(id);
  });
});
