import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { refreshConversation } from "@/lib/services/conversation/stored-conversation";
import { syncDueConversations } from "@/lib/services/conversation/sync-conversation";
import { advanceNote } from "@/lib/services/publishing/notes";
import { invoke } from "@/lib/services/registry";
import { connectedShop } from "./testing/connected-shop";
import { seedPass } from "./testing/seed-pass";

/** The admin is `reviewer`. The pull request is by `sample-author`, and asks `Colleague` and the team `acme/core`. */
async function team() {
  const shop = await connectedShop();
  const { caller, standIn, pull } = shop;
  await standIn.setPerson({ id: 1, login: "reviewer", organizations: { acme: "active" } });
  await standIn.setPerson({ id: 2, login: "Teammate", teams: ["acme/core"] });
  await pull.edit({ requestedReviewers: ["Colleague"], requestedTeams: ["core"] });
  await invoke(caller, "addToInbox", { reference: "acme/shop" });
  const [colleague, teammate, author] = await Promise.all(
    ["colleague", "teammate", "sample-author"].map(async (login) => {
      const member = (await seedMember(caller.workspaceId)).caller;
      await invoke(member, "setGitHubLogin", { login });
      return member;
    }),
  );
  async function seeTeams() {
    const secret = await standIn.addUser("reviewer", { scopes: ["repo", "read:org"] });
    await invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "token", secret });
    await refresh(caller);
  }
  return { ...shop, colleague, teammate, author, seeTeams };
}

const refresh = (caller) => invoke(caller, "refreshInbox", {});
const rowOf = async (caller) => (await invoke(caller, "getInbox", {})).groups[0].rows[0];

async function turnOf(caller) {
  const { group, reasons } = await rowOf(caller);
  return group === "turn" ? reasons.map(({ kind, team }) => team ?? kind).join(" ") : group;
}

test("each person has their own turn, which they can empty until something new happens", async () => {
  const { caller, pull, colleague, teammate, author, seeTeams } = await team();
  await refresh(caller);
  expect((await invoke(teammate, "getInbox", {})).unreadTeams).toEqual([
    { name: "acme/core", problem: expect.stringContaining("Members: read") },
  ]);
  await seeTeams();
  expect(await invoke(teammate, "getInbox", { view: "requested" })).toMatchObject({
    unreadTeams: [],
    groups: [{ total: 1 }],
  });
  await seedPass(caller, 1, { status: "awaiting_approval", verdict: {} });
  const outsider = (await seedMember(caller.workspaceId)).caller;
  expect(await Promise.all([caller, colleague, teammate, author, outsider].map(turnOf))).toEqual([
    "ready",
    "requested",
    "acme/core",
    "mine",
    "triage",
  ]);
  expect((await rowOf(author)).waitsFor).toEqual(["Colleague", "core"]);

  const { id, reasons } = await rowOf(colleague);
  await invoke(colleague, "markDone", { pullRequestId: id, keys: reasons.map(({ key }) => key) });
  await pull.edit({ title: "Renamed" });
  await refresh(caller);
  expect([await turnOf(colleague), await turnOf(teammate)]).toEqual(["triage", "acme/core"]);
  for (const requestedReviewers of [[], ["Colleague"]]) {
    await pull.edit({ requestedReviewers });
    await refresh(caller);
  }
  expect(await turnOf(colleague)).toBe("requested");
});

test("publishing through the App ends my turn, until the author replies or pushes", async () => {
  const { caller, pull, colleague } = await team();
  const { headSha: commitId } = await seedPass(caller, 1, { status: "completed", verdict: {} });
  const sent = { number: 1, status: "published", sender: "app[bot]", basis: "", outcome: "hold", incomplete: false };
  const createdAt = new Date(Date.now() - 5_000);
  await db().reviewRequest.updateMany({ data: { at: new Date(1_000) } });
  const { id: pullRequestId } = await rowOf(colleague);
  await db().publication.create({
    data: {
      ...sent,
      pullRequestId,
      publishedById: colleague.actorId,
      createdAt,
      viaToken: "a pipeline",
      writes: { create: { marker: "own.1.0", position: 0, state: "sent", payload: { commitId } } },
    },
  });
  const lastReviewed = () => invoke(colleague, "getLastReviewedCommit", { owner: "acme", repo: "shop", number: 1 });
  expect([await turnOf(colleague), await lastReviewed()]).toEqual(["requested", null]);
  await db().publication.updateMany({ where: { pullRequestId }, data: { viaToken: null } });
  expect(await lastReviewed()).toBe(commitId);
  expect(await turnOf(colleague)).toBe("waiting");

  await pull.comment({ author: "sample-author", body: "Fixed." });
  await pull.push({ files: { "new.ts": "new\n" } });
  await refresh(caller);
  await syncDueConversations(caller.workspaceId);
  expect([await turnOf(colleague), await turnOf(caller)]).toEqual(["replied pushed", "stale"]);

  const threadId = String(await pull.addInlineComment({ author: "teammate", path: "new.ts", line: 1, body: "Why?" }));
  await refreshConversation(pullRequestId);
  const thread = { owner: "acme", repo: "shop", number: 1, threadId };
  await advanceNote((await invoke(colleague, "replyToThread", { ...thread, text: "Thanks." })).key);
  const { digest } = await db().conversationDigest.findUniqueOrThrow({ where: { pullRequestId } });
  expect(Object.keys(digest.voices).sort()).toEqual(["colleague", "teammate"]);
});

test("a triggered review notifies those who are asked, and each clears their own count", async () => {
  const { caller, colleague, teammate, author, seeTeams } = await team();
  await seeTeams();
  const { id, runId } = await seedPass(caller, 1, { status: "awaiting_approval", verdict: {} });
  await db().run.update({ where: { id: runId }, data: { trigger: "opened" } });
  const counts = (...people) =>
    Promise.all(people.map(async (person) => (await invoke(person, "getNotifications", {})).length));
  expect(await counts(caller, colleague, teammate, author)).toEqual([0, 1, 1, 0]);
  expect(await turnOf(caller)).toBe("triage");
  await invoke(colleague, "markSeen", { passIds: [id] });
  expect(await counts(colleague, teammate)).toEqual([0, 1]);

  await db().member.deleteMany({ where: { workspaceId: caller.workspaceId, userId: { not: caller.userId } } });
  expect(await counts(caller)).toEqual([0]);
  await db().reviewRequest.deleteMany();
  expect(await counts(caller)).toEqual([1]);
});
