import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { callerOfToken } from "@/lib/auth/token-caller";
import { db } from "@/lib/db/client";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { accountIdOf } from "@/lib/github/person";
import type { StandInGitHub } from "@/lib/sample/github";
import { revocationEvent, signed } from "@/lib/sample/github/testing/deliveries";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { receiveWebhook } from "@/lib/services/bot/receive-webhook";
import { admitFromGitHub } from "@/lib/services/members/admit-from-github";
import { callerOfActor } from "@/lib/services/members/caller-of-actor";
import { invoke } from "@/lib/services/registry";
import type { Caller } from "@/lib/services/use-case";
import { gitHubAs, gitHubForQueued } from "./github-as";
import { LinkNeededError } from "./stored-link";
import { askGitHub, connectAppWithClient, linkPerson } from "./testing/link-person";

let standIn: StandInGitHub;
let admin: Caller;
let inbox: string;

beforeAll(async () => {
  standIn = await startTemporaryStandIn();
  const { workspace, caller } = await seedWorkspace();
  [admin, inbox] = [caller, `/w/${workspace.slug}`];
  await connectAppWithClient(admin, standIn);
});
afterAll(() => standIn.close());

const newMember = async () => (await seedMember(admin.workspaceId)).caller;
const linkOf = (caller: Caller) => invoke(caller, "getGitHubLink", {});

async function linked(login: string) {
  const caller = await newMember();
  await linkPerson(caller, login);
  return caller;
}

test("linking returns to the page, sets the login, and stores no token in clear", async () => {
  const caller = await newMember();
  await expect(gitHubAs(caller)).rejects.toBeInstanceOf(LinkNeededError);
  const page = `${inbox}/pr/acme/shop/1/files?file=a.ts`;
  expect(await linkPerson(caller, "first", page)).toBe(`${page}&github-link=linked`);
  expect(await linkOf(caller)).toMatchObject({ status: "linked", login: "first", asMe: false });
  expect(await invoke(caller, "getViewer", {})).toMatchObject({ githubLogin: "first", loginVerified: true });
  await expect(invoke(caller, "setGitHubLogin", { login: "other" })).rejects.toMatchObject({ code: "conflict" });
  expect(JSON.stringify([await db().gitHubLink.findMany(), await db().event.findMany()])).not.toMatch(
    /gh[ur]_[\da-f]{36}/,
  );

  await invoke(caller, "setPostAsMe", { asMe: true });
  expect([(await linkOf(caller)).asMe, (await linkOf(admin)).asMe]).toEqual([true, false]);
  const { gitHub } = await gitHubAs(caller);
  await invoke(caller, "unlinkGitHub", {});
  expect(await linkOf(caller)).toMatchObject({ status: "unlinked", asMe: false });
  await expect(gitHub.getPull({ owner: "acme", name: "shop", number: 1 })).rejects.toBeInstanceOf(LinkNeededError);
});

test("an answer from GitHub serves once, and only the person who asked", async () => {
  const [caller, other] = [await newMember(), await newMember()];
  const answer = await askGitHub(caller, "second", "//127.0.0.1/elsewhere");
  const finish = async (who: Caller) => (await invoke(who, "finishGitHubLink", answer)).location;
  expect(await finish(other)).toBe(`${inbox}?github-link=stale`);
  expect(await finish(caller)).toBe(`${inbox}?github-link=linked`);
  expect(await finish(caller)).toBe(`${inbox}?github-link=stale`);
  expect(await linkPerson(other, null)).toContain("=denied");
  expect(await linkPerson(other, "second")).toContain("=taken");
  expect((await linkOf(other)).status).toBe("unlinked");
});

test("the account must be the one that the person signs in with, whichever comes first", async () => {
  const caller = await linked("earlier");
  await standIn.setPerson({ id: 11, login: "signer" });
  const person = { accountId: accountIdOf(standIn.apiUrl, 11), login: "signer", name: "Signer", organizations: [] };
  await admitFromGitHub(person, caller.userId);
  expect((await linkOf(caller)).status).toBe("unlinked");

  const secret = await standIn.addUser("earlier");
  await expect(invoke(caller, "linkGitHubToken", { secret })).rejects.toThrow("that you signed in with");
  expect(await linkPerson(await newMember(), "signer")).toContain("=taken");
  await invoke(caller, "linkGitHubToken", { secret: ` ${await standIn.addUser("signer")}\r\n` });
  expect((await gitHubAs(caller)).login).toBe("signer");
});

test("only the person's own click links, unlinks or uses it", async () => {
  const caller = await linked("third");
  const { secret } = await invoke(caller, "createApiToken", { name: "agent", scopes: ["read", "publish"] });
  const others = [
    (await callerOfToken(secret))!,
    await callerOfActor(caller.actorId),
    { ...caller, confined: true as const },
  ];
  for (const other of others) {
    for (const attempt of [
      () => gitHubAs(other),
      () => invoke(other, "beginGitHubLink", { returnTo: "" }),
      () => invoke(other, "linkGitHubToken", { secret: "x" }),
      () => invoke(other, "unlinkGitHub", {}),
      () => invoke(other, "setPostAsMe", { asMe: true }),
    ]) {
      await expect(attempt()).rejects.toMatchObject({ code: "forbidden" });
    }
  }
  await expect(gitHubForQueued(caller.actorId, "someone-else")).rejects.toMatchObject({ code: "conflict" });

  await invoke(admin, "removeMember", { userId: caller.userId });
  expect(await db().gitHubLink.count({ where: { userId: caller.userId } })).toBe(0);
  await expect(gitHubForQueued(caller.actorId, "third")).rejects.toThrow("no longer a member");
});

test("many who find the token expiring refresh it once, and an outage ends nothing", async () => {
  const caller = await linked("fourth");
  await db().gitHubLink.updateMany({ where: { userId: caller.userId }, data: { expiresAt: new Date() } });
  standIn.injectFault("createOAuthToken", { kind: "status", status: 502 });
  await expect(gitHubAs(caller)).rejects.toMatchObject({ fault: "unreachable" });

  const before = standIn.requests("createOAuthToken").length;
  const people = await Promise.all([1, 2, 3, 4].map(() => gitHubAs(caller)));
  expect(people.map(({ login }) => login)).toEqual(Array(4).fill("fourth"));
  expect(standIn.requests("createOAuthToken").length - before).toBe(1);
});

test("a revocation, found by a 401 or told by webhook, asks to link again and keeps the choice", async () => {
  await standIn.setPerson({ id: 12, login: "sixth" });
  const [asked, told] = [await linked("fifth"), await linked("sixth")];
  await invoke(asked, "setPostAsMe", { asMe: true });
  await standIn.revokeTokens("fifth");
  await expect(gitHubAs(asked)).rejects.toThrow("Link GitHub again");
  expect(await linkOf(asked)).toMatchObject({ status: "expired", login: "fifth", asMe: true });
  await linkPerson(asked, "fifth");

  const secret = "a-secret-of-some-length";
  await invoke(admin, "setWebhookSecret", { secret });
  const delivery = new Request("http://127.0.0.1/", await signed(revocationEvent({ id: 12, login: "sixth" }), secret));
  expect((await receiveWebhook(admin.workspaceId, delivery)).status).toBe(202);
  expect([(await linkOf(asked)).status, (await linkOf(told)).status]).toEqual(["linked", "expired"]);
});

test("the token never follows the connection to another host", async () => {
  const { caller } = await seedWorkspace();
  const other = await startTemporaryStandIn();
  onTestFinished(() => other.close());
  await invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "anonymous" });
  await invoke(caller, "linkGitHubToken", { secret: await standIn.addUser("seventh") });
  await invoke(caller, "saveGitHubConnection", { address: other.url, kind: "anonymous" });
  await expect(gitHubAs(caller)).rejects.toBeInstanceOf(LinkNeededError);
  expect([(await linkOf(caller)).status, other.requests()]).toEqual(["expired", []]);
});
