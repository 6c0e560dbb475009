import { expect, test } from "vitest";
import { stopTheDate } from "@/lib/config/testing/stop-the-date";
import { db } from "@/lib/db/client";
import { commentEvent, pullEvent, threadEvent } from "@/lib/sample/github/testing/deliveries";
import { syncDueConversations } from "@/lib/services/conversation/sync-conversation";
import { invoke } from "@/lib/services/registry";
import { QUESTIONS_A_DAY } from "./answer-question";
import { startBotHarness } from "./testing/bot-harness";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

test("a mention that arrives both ways, and again, starts one review as the member with that login", async () => {
  const { caller, pull, say, deliver, poll, settle, replies, passes } = await startBotHarness();
  await invoke(caller, "setGitHubLogin", { login: "Maintainer" });
  const comment = await say("@Helper review thorough");
  expect(await deliver(commentEvent(pull.ref, comment))).toBe(200);
  await poll();
  await settle();
  expect(await passes()).toMatchObject([{ level: "thorough", run: { actorId: caller.actorId } }]);
  expect(await pull.reactions(comment.id)).toEqual(["eyes"]);

  await say("@helper");
  expect(await replies()).toEqual([
    expect.stringMatching(/started a review.*\/pr\/acme\/shop\/1\/review[^]*write=event\./),
    expect.stringMatching(/already running.*\/pr\/acme\/shop\/1\/review/),
  ]);
});

test("a label that arrives both ways acts once, though the feed lags behind the webhook", async () => {
  const { standIn, pull, deliver, poll, handle, settle, replies, passes } = await startBotHarness();
  const event = pullEvent(pull.ref, "AI-Review");
  await pull.addLabel("bug", "maintainer");
  await deliver(event);
  expect(await handle()).toEqual([expect.any(Number)]);
  await pull.addLabel("AI-Review", "maintainer");
  await settle();
  expect(await passes()).toMatchObject([{ run: { startedBy: "maintainer" } }]);
  await poll();
  await settle();
  expect([(await replies()).length, await pull.reactions()]).toEqual([1, ["eyes"]]);
  expect(standIn.requests("reactToIssue")).toHaveLength(1);
});

test("readers, bots, quotes, what was said before the bot was on, and a connection under another identity start nothing", async () => {
  const { standIn, caller, repo, pull, say, poll, settle, passes, replies, view } = await startBotHarness();
  await repo.setRole("triager", "triage");
  await repo.setRole("other[bot]", "admin");
  await pull.comment({ author: "maintainer", body: "@helper", createdAt: new Date(Date.now() - 60_000).toISOString() });
  for (const author of ["outsider", "triager", "other[bot]", "helper[bot]"]) await say("@helper", { author });
  await pull.addLabel("ai-review", "triager");
  await say("> @helper review");
  await poll();
  await settle();
  expect([await passes(), await replies()]).toEqual([[], ["@helper"]]);
  expect((await view()).recent.map(({ outcome }) => outcome)).toEqual(Array(4).fill(expect.stringMatching(/^Ignored/)));

  await invoke(caller, "saveGitHubConnection", {
    address: standIn.url,
    kind: "token",
    secret: await standIn.addUser("me"),
  });
  await say("@helper");
  expect([await passes(), (await view()).recent[0].outcome]).toEqual([[], expect.stringContaining("no longer posts")]);
  await expect(invoke(caller, "switchBot", { part: "checkRun", on: true })).rejects.toThrow("Only a GitHub App");
});

test("polling reads past a full page, costs only 304s when idle, and waits out a rate limit", async () => {
  const { standIn, pull, poll, handle, settle, replies, view } = await startBotHarness();
  await pull.close();
  await pull.comment({ author: "maintainer", body: "@helper" });
  for (let n = 0; n < 100; n++) await pull.comment({ author: "outsider", body: "+1" });
  await poll();
  standIn.injectFault("getPermission", { kind: "rate-limit", retryAfterSeconds: 120 });
  expect(await handle()).toEqual([120_000]);
  await settle();
  expect(await replies()).toEqual([expect.stringMatching(/could not start a review\. This pull request is closed/)]);

  await poll();
  const before = standIn.requests().length;
  await poll();
  expect(standIn.requests().slice(before)).toMatchObject(Array(3).fill({ status: 304 }));

  standIn.injectFault("listRepoIssueComments", { kind: "rate-limit", retryAfterSeconds: 600 });
  await poll();
  await poll();
  expect(standIn.requests()).toHaveLength(before + 4);
  expect((await view()).problems).toEqual([expect.stringContaining("rate limit")]);
});

test("the reply is posted once whether a 502 stored it or not, and a crash starts no second review", async () => {
  const { standIn, caller, say, send, settle, work, replies, passes } = await startBotHarness();
  standIn.injectFault("createIssueComment", { kind: "bad-gateway", when: "after-storing" });
  await say("@helper review light");
  await work((await passes())[0].id);
  await db().botEvent.updateMany({ where: { workspaceId: caller.workspaceId }, data: { handledAt: null } });
  await settle();
  expect([(await passes()).length, (await replies()).length]).toEqual([1, 1]);

  standIn.injectFault("createIssueComment", { kind: "bad-gateway", when: "before-storing" });
  await say("@helper why?");
  await send();
  expect(await replies()).toHaveLength(1);
  await db().outbound.updateMany({
    where: { state: "sending" },
    data: { attemptedAt: new Date(Date.now() - 100_000) },
  });
  await send();
  await send();
  expect(await replies()).toHaveLength(2);
});

test("in a finding's thread it answers and dismisses, and resolving shows on the finding", async () => {
  stopTheDate();
  const { caller, pull, review, publish, say, deliver, settle, assessment, replies } = await startBotHarness({
    answer: `Because. Ask @octocat. <img src=x> ${TOKEN}`,
  });
  const { passId, findings } = await review("light");
  await publish(passId);
  const [{ id: replyTo }] = await pull.threads();
  await invoke(caller, "syncConversation", { owner: "acme", repo: "shop", number: 1 });
  await say("@helper why?", { replyTo });
  expect(await db().question.count({ where: { findingId: findings[0].id } })).toBe(1);
  await say("@helper dismiss");
  await say("@helper dismiss", { replyTo, author: "outsider" });
  expect(await replies()).toEqual([expect.stringContaining("in its own thread")]);
  expect((await assessment(passId)).verdict.outcome).toBe("block");

  await say("@helper dismiss: Intended, charge is idempotent", { replyTo });
  await pull.setThreadResolved(replyTo, true);
  await deliver(threadEvent(pull.ref));
  await settle();
  expect((await assessment(passId)).findings).toMatchObject([
    { status: "dismissed", filings: [{ dismissReason: "intended" }] },
  ]);
  expect((await pull.threads())[0].replies.filter(({ author }) => author === "helper[bot]")).toMatchObject([
    { body: expect.stringContaining("Because.") },
    { body: expect.stringContaining("Dismissed by maintainer") },
  ]);
  const address = { owner: "acme", repo: "shop", number: 1 };
  expect(await invoke(caller, "getDismissalsOnGitHub", address)).toMatchObject([
    { by: "maintainer", reason: "Intended, charge is idempotent" },
  ]);
  await syncDueConversations(caller.workspaceId);
  expect((await invoke(caller, "getPullConversation", address)).threads).toMatchObject([
    { resolved: true, findingId: findings[0].id },
  ]);

  // An answer is inert and redacted, and the daily limit is announced once.
  await say("@helper why?");
  const [, answer] = await replies();
  expect(answer).toContain("Ask ");
  expect(answer).not.toMatch(new RegExp(`Ask @octocat|[^\\\\]<img|${TOKEN.slice(4)}`));

  const { workspaceId } = caller;
  const { questionSlot } = await db().botEvent.findFirstOrThrow({
    where: { workspaceId, questionSlot: { not: null } },
  });
  const earlier = { workspaceId, questionSlot, news: {}, handledAt: new Date() };
  await db().botEvent.createMany({
    data: Array.from({ length: QUESTIONS_A_DAY - 3 }, (_, n) => ({ ...earlier, key: `${n}` })),
  });
  for (const n of [20, 21, 22]) await say(`@helper what of ${n}?`);
  expect((await replies()).slice(2)).toEqual([expect.stringContaining("Ask "), expect.stringContaining("my limit")]);
});

test("an event brings what is true now, once for each delivery, and another repository is served only if the App's owner has it", async () => {
  const { standIn, caller, pull, pullRequestId, deliver, settle } = await startBotHarness();
  const event = pullEvent(pull.ref);
  await pull.edit({ title: "Newer" });
  expect([await deliver(event, "one"), await deliver(event, "one")]).toEqual([202, 200]);
  expect(await deliver({ name: "ping", payload: {} })).toBe(200);
  expect(await deliver({ name: "pull_request", payload: {} })).toBe(400);
  await settle();
  expect(await db().pullRequest.findUnique({ where: { id: pullRequestId } })).toMatchObject({ title: "Newer" });

  for (const owner of ["acme", "stranger"]) {
    const repo = await standIn.createRepository({ owner, name: "other", files: { "a.js": "1\n" } });
    await repo.setRole("maintainer", "admin");
    const pull = await repo.openPull({ title: "Change", files: { "a.js": "2\n" } });
    await deliver(commentEvent(pull.ref, await pull.comment({ author: "maintainer", body: "@helper" })));
  }
  await settle();
  const where = { workspaceId: caller.workspaceId, pullRequests: { some: { space: { isNot: null } } } };
  expect(await db().repository.findMany({ where })).toMatchObject([{ owner: "acme", name: "other" }]);
});
