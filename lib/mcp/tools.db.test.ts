import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { seedMember } from "@/lib/db/testing/seed-workspace";
import { addFinding, panelScript, WRONG_KEY } from "@/lib/sample/testing/panel-script";
import { BLOCKER, startPublishHarness, UNANCHORED } from "@/lib/services/publishing/testing/publish-harness";
import { invoke } from "@/lib/services/registry";
import { startReviewHarness } from "@/lib/services/testing/review-harness";
import { cancel } from "@/lib/services/testing/runs";
import { agentOf } from "./testing/agent-of";

const REFUND = addFinding("The refund is never logged", {
  file_path: "pay.js",
  original_code: "refund(fee);",
  line: 1,
}).arguments;

async function reviewed(calls = [BLOCKER, UNANCHORED]) {
  const harness = await startPublishHarness(calls);
  const agent = await agentOf(harness.caller);
  const { spaceId } = await db().pass.findUniqueOrThrow({ where: { id: harness.passId } });
  const call = (name: string, args = {}) => agent.call(name, { space_id: spaceId, ...args });

  /** Calls the tool, and does the worker's part. */
  async function publish(args = {}) {
    const answer = call("publish_review_to_github", args);
    const where = { passId: harness.passId, status: "sending" as const };
    const { id } = await vi.waitFor(() => db().publication.findFirstOrThrow({ where }), { timeout: 30_000 });
    await harness.drive(id);
    return answer;
  }
  return { ...harness, space_id: spaceId, call, publish };
}

test("a review that is running, cancelled or incomplete never looks clean, and finalizing does not help", async () => {
  const { caller, pull, work } = await startReviewHarness({ script: panelScript({ review: () => WRONG_KEY }) });
  const { call } = await agentOf(caller);
  const address = { repo_full_name: "Acme/Shop", pr_number: pull.ref.number };
  const latestPass = async () =>
    (await invoke(caller, "getSpace", { owner: "acme", repo: "shop", number: pull.ref.number })).pass.id;
  const noVerdict = { verdict: null, incomplete: true };

  await expect(call("get_review", address)).rejects.toThrow("not been reviewed");
  const { space_id } = await call("start_ai_review", address);
  expect(await call("start_ai_review", address)).toMatchObject({ status: "already_running", space_id });
  expect(await call("get_review", { space_id, wait_seconds: 0.1 })).toMatchObject({
    status: "requested",
    counts: null,
    ...noVerdict,
  });
  expect(await call("list_review_nodes", { space_id })).toMatchObject({ nodes: [], ...noVerdict });
  await expect(call("finalize_review", { space_id })).rejects.toThrow("still at work");

  await cancel(caller, await latestPass());
  expect(await call("get_review", address)).toMatchObject({ status: "cancelled", ...noVerdict });
  await expect(call("publish_review_to_github", { space_id })).rejects.toThrow("no verdict");

  await call("start_ai_review", { ...address, level: "light" });
  const waiting = call("get_review", { space_id, wait_seconds: 600 });
  await work(await latestPass());
  expect(await waiting).toMatchObject({
    verdict: "hold",
    incomplete: true,
    summary: expect.stringContaining("incomplete"),
  });
  expect(await call("finalize_review", { space_id })).toMatchObject({ verdict: "hold", incomplete: true });
});

test("a push makes the answer stale at once, and dispatching says who was sent and which roles matched no agent", async () => {
  const { call, pull } = await reviewed([]);
  expect(await call("get_review")).toMatchObject({ verdict: "ship", stale: false });
  await pull.push({ files: { "pay.js": "steal(fee);\n" } });
  expect(await call("get_review")).toMatchObject({ stale: true, summary: expect.stringContaining("has changed") });

  const reviewers = [{ role: "security", scope: ["*.js"], prompt_override: "Look at money." }, { role: "poet" }];
  expect(await call("dispatch_reviewers", { reviewers })).toMatchObject({
    dispatched: [{ role: "security", files: 1 }],
    unmatched: ["poet"],
    verdict: null,
  });
});

test("an outside agent is anchored by its quote, updates its own finding, and needs a peer", async () => {
  const { call, caller, workspace, space_id, passId } = await reviewed([]);
  await expect(call("add_review_node", { ...REFUND, original_code: "absent();" })).rejects.toThrow("was not found");
  await expect(call("add_review_node", { ...REFUND, author: "qa" })).rejects.toThrow("author");
  const { node_id, ...filed } = await call("add_review_node", REFUND);
  expect(filed).toMatchObject({
    verdict: "hold",
    node: { start_line: 3, status: "open", author: "Editor (outside agent of test-admin)" },
  });

  const second = await agentOf(caller, "Other editor");
  expect(await second.call("add_review_node", { space_id, ...REFUND, priority: "P0" })).toMatchObject({
    result: "updated",
    node_id,
    verdict: "block",
    node: { status: "open" },
  });
  await expect(call("confirm_review_node", { node_id, reason: "Yes." })).rejects.toThrow("your own finding");
  await expect(
    invoke(caller, "triageReview", { passId, steps: [{ type: "confirm", findingId: node_id }] }),
  ).rejects.toThrow("your own");

  const peer = await agentOf((await seedMember(workspace.id)).caller, "Peer", ["review"]);
  expect(await peer.call("dispute_review_node", { space_id, node_id, reason: "It is logged." })).toMatchObject({
    verdict: "hold",
    node: { bucket: "disputed", status: "open" },
  });
  expect((await peer.call("confirm_review_node", { space_id, node_id, reason: "It is not." })).node).toMatchObject({
    status: "consensus-ready",
    confirmed_by: [{ author: "Peer (outside agent of test-member)", reason: "It is not." }],
  });
});

test("filing a reviewer's defect confirms it, reopens it when resolved, and leaves it when dismissed", async () => {
  const { call, caller, passId, findings } = await reviewed([
    BLOCKER,
    addFinding(REFUND.title, { ...REFUND, priority: "P2" }),
    addFinding("Why a fee?", { kind: "question", priority: "P3" }),
  ]);
  const node_id = findings[0]?.id;
  const page = await call("list_review_nodes", { limit: 2, status: "open" });
  expect(page).toMatchObject({ total: 3, nodes: [{ priority: "P0" }, { priority: "P2" }] });

  expect(await call("add_review_node", BLOCKER.arguments)).toMatchObject({
    result: "merged",
    node_id,
    node: { status: "consensus-ready" },
  });
  expect(await call("resolve_review_node", { node_id })).toMatchObject({ verdict: "ship" });
  expect(await call("add_review_node", BLOCKER.arguments)).toMatchObject({ result: "updated", verdict: "block" });
  await call("dismiss_review_node", { node_id, reason: "Meant so." });
  await expect(call("add_review_node", BLOCKER.arguments)).rejects.toThrow("was dismissed");
  expect(await db().event.findFirst({ where: { type: "finding.dismissed", subjectId: node_id } })).toMatchObject({
    data: { token: "Editor", note: "Meant so." },
  });

  // Triaging one page has not shifted the next.
  const rest = { nodes: [{ priority: "P3" }], next_cursor: null };
  expect(await call("list_review_nodes", { status: "open", cursor: page.next_cursor })).toMatchObject(rest);
  expect(await call("list_review_nodes", { kind: "question" })).toMatchObject(rest);

  // A worse filing does not hide under a person's milder rating.
  const step = { type: "edit", findingId: findings[1]?.id ?? "", edit: { priority: "P3" } } as const;
  await invoke(caller, "triageReview", { passId, steps: [step] });
  expect(await call("add_review_node", { ...REFUND, priority: "P0" })).toMatchObject({
    result: "filed",
    verdict: "block",
  });
});

test("publishing sends only what is confirmed, and again only when the selection has news", async () => {
  const { call, publish, pull, findings } = await reviewed();
  const [blocker, unanchored] = findings.map(({ id }) => id);
  await call("confirm_review_node", { node_id: blocker, reason: "Line 2." });
  const [first, twin] = await Promise.all([publish(), call("publish_review_to_github")]);
  expect([first.status, twin.status].sort()).toEqual(["already_published", "published"]);
  expect(first).toMatchObject({
    event: "REQUEST_CHANGES",
    published_node_ids: [blocker],
    held_back_node_ids: [unanchored],
  });

  const { node_id } = await call("add_review_node", REFUND);
  expect(await call("publish_review_to_github")).toMatchObject({
    status: "already_published",
    review_url: first.review_url,
  });
  expect(await pull.reviews()).toHaveLength(1);

  expect((await publish({ selection: "all_open" })).published_node_ids).toEqual(
    expect.arrayContaining([node_id, unanchored]),
  );
  const [, update] = await pull.reviews();
  expect(update?.body).toContain("outside agent of test-admin");
  expect(update?.comments[0]?.body).toMatch(/found by Editor.*outside agent.*— Control Center AI review/s);
});

test.each([
  ["is a comment", {}, "reviewer", "COMMENT"],
  ["is an approval when that is asked for", { approve_on_ship: true }, "reviewer", "APPROVE"],
  ["is a comment all the same from the author's own token", { approve_on_ship: true }, null, "COMMENT"],
])("Ship %s", async (_name, args, login, event) => {
  const { publish, pull, caller, pullRequestId } = await reviewed([]);
  const { author } = await db().pullRequest.findUniqueOrThrow({ where: { id: pullRequestId } });
  await db().user.update({ where: { id: caller.userId }, data: { githubLogin: login ?? author } });
  expect(await publish(args)).toMatchObject({ status: "published", event });
  expect(await pull.reviews()).toMatchObject([{ event }]);
});
