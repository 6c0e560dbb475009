import { expect, test, vi } from "vitest";
import * as announcing from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { connectedShop } from "@/lib/services/inbox/testing/connected-shop";
import { invoke } from "@/lib/services/registry";
import { refreshConversation } from "./stored-conversation";
import { syncDueConversations } from "./sync-conversation";

const address = { owner: "acme", repo: "shop", number: 1 };

async function start(kind: "token" | "anonymous" = "token") {
  const shop = await connectedShop(kind);
  const { caller } = shop;
  await invoke(caller, "addToInbox", { reference: "acme/shop" });
  const { id } = await invoke(caller, "getPull", address);
  const view = () => invoke(caller, "getPullConversation", address);
  return {
    ...shop,
    id,
    view,
    said: async () => (await view()).timeline.flatMap((item) => (item.kind === "comment" ? item.body : [])),
    async sync() {
      await db().pullConversation.updateMany({ where: { pullRequestId: id }, data: { nextReadAt: null } });
      await Promise.all([1, 2].map(() => syncDueConversations(caller.workspaceId)));
    },
  };
}

test("workers read a conversation once for each move of its pull request, and open pages share a read", async () => {
  const { caller, standIn, pull, id, said, sync } = await start();
  const move = (day: number) => db().pullRequest.update({ where: { id }, data: { updatedAt: new Date(2020, 0, day) } });
  await move(1);
  await sync();
  await pull.comment({ author: "maintainer", body: "One" });
  await sync();
  expect(standIn.requests("listTimeline")).toHaveLength(1);
  await move(2);
  await sync();
  expect(await said()).toEqual(["One"]);

  const announce = vi.spyOn(announcing, "announce");
  await Promise.all([1, 2].map(() => invoke(caller, "syncConversation", address)));
  expect(standIn.requests("listTimeline")).toHaveLength(3);
  expect(announce).not.toHaveBeenCalled();
  await pull.comment({ author: "maintainer", body: "Two" });
  await invoke(caller, "syncConversation", { ...address, now: true });
  expect(announce).toHaveBeenCalledOnce();
});

test("an overtaken read replaces nothing, and a failed one is said beside what was read before", async () => {
  const { standIn, pull, id, view, said } = await start();
  const held = standIn.injectFault("listTimeline", { kind: "hold", when: "after-storing" });
  const slow = refreshConversation(id);
  await held.struck;
  await pull.comment({ author: "maintainer", body: "Newer" });
  await refreshConversation(id);
  held.release();
  await slow;
  expect(await said()).toEqual(["Newer"]);

  standIn.injectFault("listTimeline", { kind: "status", status: 404, message: "Not Found" });
  await refreshConversation(id);
  expect((await view()).problem).toContain("Could not list the timeline");
  expect(await said()).toEqual(["Newer"]);
  await refreshConversation(id);
  expect((await view()).problem).toBeNull();
});

test("without a token only an open page reads, and it says when the rate limit stops it", async () => {
  const { caller, standIn, view, sync } = await start("anonymous");
  await sync();
  expect(standIn.requests("listTimeline")).toEqual([]);
  expect((await view()).readAt).toBeNull();

  standIn.limitRate(20);
  await invoke(caller, "syncConversation", address);
  await invoke(caller, "syncConversation", address);
  expect(await view()).toMatchObject({ readAt: expect.any(String), problem: expect.stringContaining("paused") });
});
