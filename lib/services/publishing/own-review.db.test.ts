import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import type { Draft } from "@/lib/review/publish/draft";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import type { Caller } from "@/lib/services/use-case";
import { advancePublication } from "./outbox";
import { BLOCKER, startPublishHarness } from "./testing/publish-harness";

const SECRET = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

/** A member who has linked this login, and who publishes as themselves unless a draft says otherwise. */
async function join(harness: Awaited<ReturnType<typeof startReviewHarness>>, login: string) {
  const { standIn, workspace, pull, pullRequestId } = harness;
  const { caller } = await seedMember(workspace.id);
  const link = async () => invoke(caller, "linkGitHubToken", { secret: await standIn.addUser(login) });
  await link();
  const preview = (draft: Partial<Draft>, as: Caller = caller) =>
    invoke(as, "previewPublication", { pullRequestId, draft: { asSelf: true, ...draft } });
  async function ready(draft: Partial<Draft>, acknowledged: string[] = []) {
    const { fingerprint } = await preview(draft);
    const input = { pullRequestId, draft: { asSelf: true, ...draft }, fingerprint, acknowledged };
    return () => invoke(caller, "publishReview", input);
  }
  async function drive() {
    for (const { id } of await db().publication.findMany({ where: { pullRequestId, status: "sending" } }))
      while ((await advancePublication(id)) !== null);
  }
  return {
    caller,
    link,
    preview,
    ready,
    drive,
    publish: async (draft: Partial<Draft>, acknowledged?: string[]) => (await ready(draft, acknowledged))().then(drive),
    state: () => invoke(caller, "getPublishState", { pullRequestId }),
    async comment(line: number | null, body: string, suggestedCode: string | null = null) {
      const lines = line === null ? null : { side: "head" as const, start: line, end: line };
      const anchor = { commitSha: await pull.headSha(), path: "pay.js", lines };
      const input = { pullRequestId, commentId: randomUUID(), anchor, body, suggestedCode };
      await invoke(caller, "saveDraftComment", input);
      return (edited: string) => invoke(caller, "saveDraftComment", { ...input, body: edited });
    },
  };
}

test("with no pass, two people who press at once each get their own review, once", async () => {
  const harness = await startReviewHarness();
  const [maintainer, colleague] = [await join(harness, "maintainer"), await join(harness, "colleague")];
  await maintainer.comment(2, `Once, @author. ${SECRET}`, "chargeOnce(fee);");
  await maintainer.comment(null, "Split this file.");
  const edit = await colleague.comment(3, "Nice catch.");
  const presses = [
    await maintainer.ready({ note: "See <b>this</b>, @author.", event: "REQUEST_CHANGES" }),
    await colleague.ready({ asSelf: false, note: "Hello @author.", event: "APPROVE" }),
  ];
  const results = await Promise.all([...presses, ...presses].map((press) => press()));
  expect(results.map(({ status }) => status).sort()).toEqual(["already", "already", "started", "started"]);
  expect((await maintainer.state()).draftComments).toBe(2);
  await edit("On second thoughts.");
  await maintainer.drive();

  const reviews = (await harness.pull.reviews()).sort((a, b) => a.author.localeCompare(b.author));
  expect(reviews).toMatchObject([
    {
      author: "maintainer",
      event: "REQUEST_CHANGES",
      body: expect.stringMatching(/^See <b>this<\/b>, @author\.\n\n\*\*On\*\* `pay.js`:\n\nSplit this file\.\n\n<!--/),
      comments: [{ line: 2, body: expect.stringMatching(/^Once, @author\. .*\n\n```suggestion\nchargeOnce.*\n```$/) }],
    },
    {
      author: "reviewer",
      event: "COMMENT",
      body: expect.stringMatching(/^\*\*Note from test-member:\*\*\n\nHello @\u200bauthor[^]*not an AI review/),
      comments: [{ line: 3, body: "**Comment from test-member:**\n\nNice catch." }],
    },
  ]);
  expect(JSON.stringify(reviews)).not.toContain(SECRET.slice(4));
  expect([(await maintainer.state()).draftComments, (await colleague.state()).draftComments]).toEqual([0, 1]);
});

test("a pending review, a revoked link and a refused event send nothing, and a refused line loses nothing", async () => {
  const harness = await startReviewHarness();
  const { standIn, pull } = harness;
  const colleague = await join(harness, "colleague");
  await pull.addReview({ author: "colleague", state: "PENDING", body: "Half done." });
  await expect(colleague.publish({ note: "Done." })).rejects.toThrow("Submit or discard it there");
  expect(standIn.requests("createReview")).toEqual([]);

  const maintainer = await join(harness, "maintainer");
  await maintainer.comment(2, "Why twice?");
  await (
    await maintainer.ready({ event: "APPROVE" })
  )();
  await standIn.revokeTokens("maintainer");
  await maintainer.drive();
  expect(await maintainer.state()).toMatchObject({ draftComments: 1, own: { status: "refused" } });
  expect((await maintainer.state()).own?.problem).toContain("Link GitHub again");

  await maintainer.link();
  standIn.injectFault("createReview", { kind: "status", status: 422, errors: ["Not permitted to approve"] });
  await maintainer.publish({ event: "APPROVE" });
  expect(await maintainer.state()).toMatchObject({ draftComments: 1, own: { status: "refused" } });

  standIn.injectFault("createReview", { kind: "refuse-anchors" });
  await maintainer.publish({ event: "APPROVE" });
  expect(await pull.reviews()).toMatchObject([
    { state: "PENDING", body: "Half done." },
    { author: "maintainer", event: "APPROVE", comments: [], body: expect.stringMatching(/line 2[^]*Why twice\?/) },
  ]);
  expect((await maintainer.state()).draftComments).toBe(0);
});

test("an approval against Block and a colleague is acknowledged and recorded, and a finding goes once", async () => {
  const harness = await startPublishHarness([BLOCKER]);
  const { caller, passId, pull, findings } = harness;
  const [maintainer, colleague] = [await join(harness, "maintainer"), await join(harness, "colleague")];
  const late = await maintainer.ready({ note: "Me too." });
  await colleague.publish({ note: "Not yet." });
  expect(await late()).toEqual({ status: "outdated" });

  const approval = { event: "APPROVE" } as const;
  const { objections, verdict } = await maintainer.preview(approval);
  expect([verdict, objections]).toEqual([null, ["The verdict is Block.", "colleague has requested changes."]]);
  await expect(maintainer.publish(approval, objections.slice(1))).rejects.toThrow("The verdict is Block.");
  await maintainer.publish(approval, objections);
  expect(JSON.stringify(await invoke(caller, "getAuditLog", {}))).toMatch(/signed @maintainer.*in spite of.*Block/);

  // The connection is now the token of the person who signed the change request.
  const { standIn } = harness;
  const secret = await standIn.addUser("colleague");
  await invoke(caller, "triageReview", { passId, steps: [{ type: "resolve", findingId: findings[0]?.id ?? "" }] });
  await invoke(caller, "saveGitHubConnection", { address: standIn.apiUrl, kind: "token", secret });
  const { writes, loweredBecause } = await harness.preview();
  expect(writes.map(({ kind }) => kind)).toEqual(["review", "reply", "resolution"]);
  expect(loweredBecause).toContainEqual(expect.stringContaining("colleague has signed"));

  await maintainer.publish({ event: "COMMENT" });
  expect(await pull.reviews()).toMatchObject([
    {
      author: "colleague",
      state: "CHANGES_REQUESTED",
      body: expect.stringMatching(/^Not yet[^]*Block/),
      comments: [{}],
    },
    { author: "maintainer", state: "APPROVED", body: expect.not.stringContaining("Control Center"), comments: [] },
    { author: "maintainer", state: "COMMENTED", comments: [] },
  ]);
  expect(await pull.threads()).toMatchObject([{ resolved: true, replies: [{ author: "maintainer" }] }]);
});

test("a program neither posts as a person nor takes their drafts, and the connection withdraws its own review", async () => {
  const harness = await startPublishHarness([BLOCKER]);
  const { passId, pull } = harness;
  const maintainer = await join(harness, "maintainer");
  await maintainer.comment(3, "Private so far.");
  const token = { ...maintainer.caller, token: { name: "agent", scopes: ["publish" as const] } };
  for (const caller of [token, { ...maintainer.caller, confined: true as const }]) {
    await expect(maintainer.preview({}, caller)).rejects.toMatchObject({ code: "forbidden" });
    expect(JSON.stringify(await maintainer.preview({ asSelf: false }, caller))).not.toContain("Private");
  }
  await invoke(maintainer.caller, "publishSelection", { passId, selection: "all_open", approveOnShip: false });
  await maintainer.drive();
  expect(JSON.stringify(await pull.reviews())).not.toContain("Private");

  await harness.triage("dismiss", 0);
  await pull.push({ files: { "more.js": "more();\n" } });
  const { objections } = await maintainer.preview({});
  expect(objections).toEqual([expect.stringContaining("no longer the head")]);
  await maintainer.publish({}, objections);
  expect(await pull.reviews()).toMatchObject([
    { author: "reviewer", state: "DISMISSED" },
    { author: "maintainer", state: "APPROVED", comments: [{ line: 3, body: "Private so far." }] },
  ]);
});
