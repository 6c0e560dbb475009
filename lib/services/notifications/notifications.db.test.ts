import { expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { connectedShop } from "@/lib/services/inbox/testing/connected-shop";
import { seedPass } from "@/lib/services/inbox/testing/seed-pass";
import { invoke } from "@/lib/services/registry";
import { passOf } from "@/lib/services/testing/runs";
import { reportEndedPasses } from "./report-passes";
import { startChatServer } from "./testing/chat-server";

async function shopWithChat(status?: number) {
  const [{ caller }, chat] = await Promise.all([connectedShop(), startChatServer(status)]);
  onTestFinished(chat.close);
  await invoke(caller, "addToInbox", { reference: "acme/shop" });
  await invoke(caller, "saveChatWebhook", { url: ` ${chat.url}\n` });
  return { caller, chat };
}

test.each([
  ["Review ready: Ship", { status: "awaiting_approval", verdict: {} }],
  ["Review incomplete: Hold", { status: "awaiting_approval", verdict: { outcome: "hold", incomplete: true } }],
  ["Review failed", { status: "awaiting_approval", verdict: { incomplete: true, nothingRead: true } }],
  ["Review failed", { status: "failed" }],
] as const)("%s reaches the requester until they look, and the chat once", async (headline, ended) => {
  const { caller, chat } = await shopWithChat();
  const passIds = [(await seedPass(caller, 1, ended)).id];
  await Promise.all([reportEndedPasses(), reportEndedPasses()]);
  expect(chat.messages).toEqual([expect.stringContaining(`*${headline}*`)]);

  const colleague = (await seedMember(caller.workspaceId)).caller;
  expect(await invoke(colleague, "getNotifications", {})).toEqual([]);
  await invoke(colleague, "markSeen", { passIds });
  expect(await invoke(caller, "getNotifications", {})).toMatchObject([{ headline }]);
  await invoke(caller, "markSeen", { passIds });
  expect(await invoke(caller, "getNotifications", {})).toEqual([]);
});

test("a title can neither ping nor link", async () => {
  const { caller, chat } = await shopWithChat();
  const title = "<!channel> <@U1> @here [a](b) & more";
  await db().pullRequest.updateMany({ where: { repository: { workspaceId: caller.workspaceId } }, data: { title } });
  await seedPass(caller, 1, { status: "failed" });
  await reportEndedPasses();
  expect(chat.messages[0]).toContain("&lt;!channel&gt;");
  expect(chat.messages[0]).not.toMatch(/<[!@]|@here|\]\(/);
});

test("a refusing webhook is shown without its address, is not tried again, and leaves the pass alone", async () => {
  const { caller, chat } = await shopWithChat(404);
  const { id } = await seedPass(caller, 1, { status: "awaiting_approval", verdict: {} });
  await reportEndedPasses();
  await reportEndedPasses();
  expect(chat.messages).toHaveLength(1);
  expect(await passOf(id)).toMatchObject({ status: "awaiting_approval", problem: null });
  expect((await invoke(caller, "getChatWebhook", {})).problem).toContain("404");
  await expect(invoke(caller, "testChatWebhook", {})).rejects.toThrow("404");
  expect(JSON.stringify([await db().workspace.findMany(), await db().event.findMany()])).not.toContain("secret-path");
});
