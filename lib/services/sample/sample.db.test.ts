import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { scriptedReview } from "@/lib/engine/testing/scripted-review";
import { controlAccounts } from "@/lib/sample/github/control/accounts";
import { createStore } from "@/lib/sample/github/store";
import { sampleScript } from "@/lib/sample/sample-script";
import { sampleState } from "@/lib/services/connections/sample-servers";
import { invoke, useCases } from "@/lib/services/registry";
import { work } from "@/lib/services/testing/runs";

test("the sample's pull requests end in Ship, Hold and Block, and the Hold has disagreements", async () => {
  const { caller: owner } = await seedWorkspace();
  const [{ slug }, again] = await Promise.all([invoke(owner, "openSample", {}), invoke(owner, "openSample", {})]);
  expect(again).toEqual({ slug });

  const { id: workspaceId } = await db().workspace.findUniqueOrThrow({ where: { slug } });
  const actor = await db().actor.create({ data: { workspaceId, kind: "person", key: owner.userId, name: owner.name } });
  const pulls = await db().pullRequest.findMany({ where: { repository: { workspaceId } }, orderBy: { number: "asc" } });
  const reviews = await Promise.all(
    pulls.map(async ({ id }) => {
      const caller = { ...owner, workspaceId, actorId: actor.id };
      const { passId } = await invoke(caller, "startReview", { pullRequestId: id });
      await work(passId);
      const { event } = await invoke(caller, "previewPublication", { passId });
      return { ...(await loadAssessment(db(), passId)), event };
    }),
  );
  expect(
    reviews.map((review) => [
      review?.verdict.outcome,
      review?.verdict.incomplete,
      review?.findings.length,
      review?.disagreements.map(({ type }) => type),
    ]),
  ).toEqual([
    ["ship", false, 1, []],
    ["hold", false, 6, ["dispute", "rating"]],
    ["block", false, 2, []],
  ]);
  expect(reviews.map(({ event }) => event)).toEqual(["APPROVE", "COMMENT", "REQUEST_CHANGES"]);
  const raised = reviews[1].findings.flatMap(({ filings }) => filings.flatMap(({ raisedIn }) => raisedIn ?? []));
  expect(raised).toMatchObject([{ author: "sample-maintainer", canWrite: true }]);

  const visitor = { ...owner, workspaceId, actorId: actor.id };
  const discounts = { owner: "sample", repo: "shop", number: 2 };
  await invoke(visitor, "syncConversation", { ...discounts, now: true });
  const { threads, reviewers } = await invoke(visitor, "getPullConversation", discounts);
  expect(threads.map(({ resolved, outdated }) => (resolved ? "resolved" : outdated ? "outdated" : "open"))).toEqual([
    "open",
    "outdated",
    "resolved",
    "open",
  ]);
  expect(reviewers[0]).toMatchObject({ name: "sample-colleague", state: "changes_requested" });
  expect((await invoke(visitor, "getInbox", { view: "requested" })).groups).toMatchObject([
    { group: "turn", total: 3 },
  ]);
});

test("every command that would tie a sample to something real is declared as setup", () => {
  const declared = Object.entries(useCases).flatMap(([name, { setup }]) => (setup ? [name] : []));
  expect(declared.sort().join(" ")).toBe(
    "addModelConnection addToInbox addWorkspace beginGitHubApp beginGitHubLink createInvitationLink " +
      "createMemberLink finishGitHubLink inviteFromGitHub linkGitHubToken " +
      "listAgentModels listEndpointModels removeConnection removeRepository saveChatWebhook saveGitHubConnection " +
      "saveModelConnection setWebhookSecret switchBot testAgentModel testChatWebhook testGitHubConnection testModelConnection " +
      "unlinkGitHub",
  );
});

test("two processes that write to a sample's GitHub at once lose nothing", async () => {
  const { workspaceId } = (await seedWorkspace()).caller;
  await db().sampleState.create({ data: { workspaceId, state: {} } });
  const copies = [createStore(sampleState(workspaceId)), createStore(sampleState(workspaceId))];
  await Promise.all(
    copies.flatMap((store, copy) => [1, 2, 3].map((n) => controlAccounts(store).addUser(`user-${copy}-${n}`))),
  );
  expect((await copies[0]!.read()).tokens).toHaveLength(6);
});

test("the script serves no other change", async () => {
  const { axes } = await scriptedReview(await checkoutOfChange({ "a.js": "" }, { "a.js": "b();\n" }), sampleScript(0));
  expect(axes[0]).toMatchObject({ result: "unavailable", detail: expect.stringContaining("only for the sample") });
});
