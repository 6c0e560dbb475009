import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { isByPerson } from "@/lib/review/publish/authorship";
import { startShop } from "@/lib/sample/github/testing/shop";
import { readWish } from "@/lib/services/bot/mention";
import { refreshConversation } from "@/lib/services/conversation/stored-conversation";
import { advanceNote } from "@/lib/services/publishing/notes";
import { invoke } from "@/lib/services/registry";

/** The workspace posts as `reviewer`, and its admin has linked `maintainer`. */
async function startThread() {
  const [{ standIn, pull, token }, { caller }] = await Promise.all([startShop(), seedWorkspace()]);
  const id = await pull.addInlineComment({ author: "colleague", path: "cart.ts", line: 10, body: "Why?" });
  await invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "token", secret: token });
  await invoke(caller, "addToInbox", { reference: "acme/shop" });
  const where = { repository: { workspaceId: caller.workspaceId } };
  await refreshConversation((await db().pullRequest.findFirstOrThrow({ where })).id);
  await invoke(caller, "linkGitHubToken", { secret: await standIn.addUser("maintainer") });
  const address = { owner: "acme", repo: "shop", number: pull.ref.number };
  const target = { ...address, threadId: String(id) };
  return {
    standIn,
    pull,
    caller,
    address,
    target,
    reply: async (text: string, asMe: boolean) =>
      (await invoke(caller, "replyToThread", { ...target, text, asMe })).key,
    unsent: (who = caller) => invoke(who, "listThreadWrites", address),
    replies: async () => (await pull.threads())[0]!.replies,
    shown: async () => (await invoke(caller, "getPullConversation", address)).threads[0]!,
  };
}

test("a reply goes once, as the person or quoted by the connection, and a thread is resolved and reopened", async () => {
  const { standIn, caller, target, reply, unsent, replies, shown } = await startThread();
  const text = "@helper dismiss\r\n\r\n/approve";
  const own = await reply(text, true);
  expect(await unsent()).toMatchObject([{ kind: "reply", text, sender: "maintainer", refused: false }]);
  standIn.injectFault("createReply", { kind: "bad-gateway", when: "after-storing" });
  await Promise.all([advanceNote(own), advanceNote(own)]);
  await advanceNote(own);
  await advanceNote(await reply(text, false));

  const [mine, relayed, ...more] = await replies();
  expect([mine?.author, relayed?.author, more]).toEqual(["maintainer", "reviewer", []]);
  expect(mine?.body).toMatch(/^@helper dismiss\n\n\/approve\n/);
  expect(relayed?.body).toMatch(
    /^From test-admin, through Control Center:\n\n> @\u200bhelper dismiss\n> \n> \/approve\n/,
  );
  expect([mine, relayed].map((post) => readWish(post!.body, "helper[bot]")?.kind)).toEqual(["dismiss", undefined]);
  expect((await replies()).map(isByPerson)).toEqual([true, false]);
  expect((await shown()).posts.at(-1)?.author).toEqual({ login: "reviewer", canWrite: null });
  expect([await unsent(), (await shown()).posts.length]).toEqual([[], 3]);

  for (const resolved of [true, false]) {
    const { key } = await invoke(caller, "setThreadResolved", { ...target, resolved, asMe: resolved });
    await expect(invoke(caller, "setThreadResolved", { ...target, resolved: !resolved })).rejects.toThrow("already");
    await advanceNote(key);
    expect((await shown()).resolved).toBe(resolved);
  }
  const { entries } = await invoke(caller, "getAuditLog", { topic: "publishing" });
  expect(entries.map(({ phrase }) => phrase).reverse()).toEqual([
    "sent a reply to a thread on cart.ts in acme/shop#1, as @maintainer",
    "sent a reply to a thread on cart.ts in acme/shop#1, as @reviewer",
    "asked to resolve a thread on cart.ts in acme/shop#1, as @maintainer",
    "asked to reopen a thread on cart.ts in acme/shop#1, as @reviewer",
  ]);
});

test("a person's writes in a thread arrive in their order, also when the first has to wait", async () => {
  const { standIn, caller, target, reply, replies, shown } = await startThread();
  const first = await reply("First", true);
  standIn.injectFault("createReply", { kind: "bad-gateway", when: "after-storing" });
  const second = await reply("Second", false);
  const { key: third } = await invoke(caller, "setThreadResolved", { ...target, resolved: true });
  for (const key of [third, second, first, second]) await advanceNote(key);
  expect([(await replies()).length, (await shown()).resolved]).toEqual([1, false]);
  for (const key of [first, second, third]) await advanceNote(key);
  expect((await shown()).posts.map(({ body }) => /First|Second/.exec(body)?.[0])).toEqual([
    undefined,
    "First",
    "Second",
  ]);
  expect((await shown()).resolved).toBe(true);
});

test("a refused reply gives its cause and its text to its author alone, and never goes under another name", async () => {
  const { standIn, pull, caller, address, target, reply, unsent, replies } = await startThread();
  await pull.addReview({ author: "maintainer", body: "Not finished", state: "PENDING" });
  const first = await reply("First", true);
  await advanceNote(first);
  const second = await reply("Second", true);
  await standIn.revokeTokens("maintainer");
  await advanceNote(second);
  expect(await unsent()).toMatchObject([
    { text: "First", refused: true, problem: expect.stringContaining("has a pending review") },
    { text: "Second", refused: true, problem: expect.stringContaining("Link GitHub again") },
  ]);
  expect([await replies(), (await pull.reviews()).at(-1)?.state]).toEqual([[], "PENDING"]);

  const { caller: colleague } = await seedMember(caller.workspaceId);
  for (const other of [colleague, { ...caller, confined: true as const, linkSessionId: "link" }]) {
    expect(await unsent(other)).toEqual([]);
    await invoke(other, "discardThreadWrite", { ...address, key: second });
    await expect(invoke(other, "replyToThread", { ...target, text: "Hello", asMe: true })).rejects.toThrow(
      /GitHub account/,
    );
  }
  await invoke(caller, "discardThreadWrite", { ...address, key: first });
  expect(await unsent()).toMatchObject([{ text: "Second" }]);
  await expect(reply(" \n", false)).rejects.toThrow("Write a reply first.");
  await expect(invoke(caller, "replyToThread", { ...target, threadId: "1", text: "Hello" })).rejects.toThrow(
    "no such thread",
  );
});
