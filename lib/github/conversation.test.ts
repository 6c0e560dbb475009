import { expect, test } from "vitest";
import { reviewersOf } from "@/lib/review/conversation";
import { numberedFile, startShop } from "@/lib/sample/github/testing/shop";
import { createGitHub } from "./create-github";

async function start() {
  const shop = await startShop();
  const { apiUrl } = shop.standIn;
  const gitHub = createGitHub({ apiUrl, credentials: { kind: "token", token: shop.token } });
  const anonymous = createGitHub({ apiUrl, credentials: { kind: "anonymous" } });
  const comment = (author: string, line: number) =>
    shop.pull.addInlineComment({ author, path: "cart.ts", line, body: `On ${line}` });
  return { ...shop, gitHub, anonymous, comment, read: () => gitHub.readConversation(shop.pull.ref) };
}

test("it tells who said and did what, and who can write, and leaves out the reader's own draft", async () => {
  const { repo, pull, comment, read } = await start();
  await repo.setRole("maintainer", "maintain");
  await pull.requestReview({ team: "payments" });
  const [first] = [await comment("maintainer", 10), await comment("outsider", 30)];
  await pull.comment({ author: "sample-author", body: "Why?", replyTo: first });
  await pull.setThreadResolved(first, true);
  await pull.addReview({ author: "maintainer", state: "CHANGES_REQUESTED", body: "Not yet" });
  const draft = { path: "cart.ts", line: 10, body: "Unsent" };
  await pull.addReview({ author: "reviewer", state: "PENDING", body: "Unsent", comments: [draft] });
  const headSha = await pull.forcePush({ files: { "cart.ts": numberedFile(40, [10]) } });
  await pull.addReview({ author: "maintainer", state: "COMMENTED", body: "Looking again" });
  await pull.requestReview({ reviewer: "outsider" });
  await pull.merge();

  const conversation = await read();
  expect(JSON.stringify(conversation)).not.toContain("Unsent");
  expect(conversation.gaps).toEqual([]);
  expect(conversation.threads).toMatchObject([
    {
      id: String(first),
      resolved: true,
      outdated: false,
      lines: { side: "head", start: 10, end: 10 },
      sha: headSha,
      excerpt: " line 8\n line 9\n-line 10\n+changed 10",
      posts: [{ author: { login: "maintainer", canWrite: true } }, { body: "Why?", author: { canWrite: false } }],
    },
    { resolved: false, outdated: true, lines: null, originalLines: { end: 30 } },
  ]);
  expect(conversation.timeline.filter(({ kind }) => kind !== "review")).toMatchObject([
    { kind: "review_requested", reviewer: "payments", isTeam: true },
    { kind: "push", commits: [{ sha: headSha }] },
    { kind: "force_push" },
    { kind: "review_requested", reviewer: "outsider", isTeam: false },
    { kind: "merged" },
  ]);
  expect(conversation.timeline.filter(({ kind }) => kind === "review")).toHaveLength(4);
  const asked = { requestedReviewers: ["Outsider"], requestedTeams: ["payments"] };
  expect(reviewersOf(conversation, { author: "sample-author", headSha, ...asked })).toMatchObject([
    { name: "maintainer", state: "changes_requested", onOlderCommit: true, lastReview: { sha: headSha } },
    { name: "outsider", state: "commented", requested: true },
    { name: "payments", state: null, isTeam: true },
  ]);
});

test("it reads every page, and a second read spends nothing of REST's limit", async () => {
  const { standIn, pull, read } = await start();
  const comments = Array.from({ length: 101 }, (_, index) => ({ path: "cart.ts", line: 10, body: `${index}` }));
  await pull.addReview({ author: "maintainer", state: "COMMENTED", body: "", comments });
  const first = await read();
  expect(first.threads.map(({ resolved }) => resolved)).toEqual(comments.map(() => false));

  const before = standIn.requests().length;
  expect(await read()).toEqual(first);
  const rest = standIn
    .requests()
    .slice(before)
    .filter(({ route }) => route !== "graphql");
  expect(new Set(rest.map(({ status }) => status))).toEqual(new Set([304]));
});

test("what cannot be read is said, and is never taken for a no", async () => {
  const { standIn, pull, anonymous, comment, read } = await start();
  await comment("maintainer", 10);
  const unknown = [{ resolved: null, posts: [{ body: "On 10", author: { canWrite: null } }] }];
  expect(await anonymous.readConversation(pull.ref)).toMatchObject({
    threads: unknown,
    gaps: [expect.stringContaining("Without a token")],
  });

  const errors = [{ type: "RATE_LIMITED", message: "API rate limit exceeded" }];
  standIn.injectFault("graphql", { kind: "status", status: 200, errors });
  standIn.injectFault("getPermission", { kind: "status", status: 403, message: "Must have push access" });
  expect(await read()).toMatchObject({
    threads: unknown,
    gaps: [expect.stringContaining("rate limit exceeded"), expect.stringContaining("Must have push access")],
  });
});

test("a post that was deleted does not keep the editors of the others from being listed", async () => {
  const { pull, gitHub } = await start();
  const gone = await pull.comment({ author: "maintainer", body: "One" });
  const kept = await pull.comment({ author: "maintainer", body: "Two" });
  await pull.editPost(kept.id, "colleague", "Three");
  const nodeIds = (await gitHub.listIssueComments(pull.ref)).map(({ nodeId }) => nodeId ?? "");
  await pull.deletePost(gone.id);
  expect([...(await gitHub.listEditors(pull.ref, nodeIds))]).toEqual([[nodeIds[1], ["colleague"]]]);
});
