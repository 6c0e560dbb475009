import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { Fault } from "@/lib/sample/github";
import { git } from "@/lib/sample/github/git";
import { startShop } from "@/lib/sample/github/testing/shop";
import { createGitHub } from "./create-github";
import type { GitHubCredentials, NewReview } from "./types";

async function setUp(options?: { private: boolean }) {
  const shop = await startShop(options);
  const connect = (credentials: GitHubCredentials) => createGitHub({ apiUrl: shop.standIn.apiUrl, credentials });
  const withToken = (token: string) => connect({ kind: "token", token });
  const review: NewReview = { commitId: await shop.pull.headSha(), event: "COMMENT", body: "Summary", comments: [] };
  return { ...shop, connect, withToken, review, github: withToken(shop.token) };
}

const failure = (fault: string, text: string | RegExp = "") => ({ fault, message: expect.stringMatching(text) });
const onLine = (line: number) => [{ path: "cart.ts", body: "Look", line, side: "RIGHT" as const }];

describe("reading", () => {
  it("reads a public pull request with no token", async () => {
    const { connect, repo, pull, standIn } = await setUp();
    const github = connect({ kind: "anonymous" });
    await pull.edit({ labels: ["bug"], requestedReviewers: ["reviewer"] });
    const headSha = await pull.push({ files: { "logo.png": new Uint8Array([0]) }, message: "Add a logo\n\nWhy." });

    expect(await github.identity()).toBeNull();
    expect(await github.gitRemote(repo.ref)).toEqual({ url: `${repo.url}.git`, authHeader: null });
    expect(await github.getRepository({ owner: "ACME", name: "Shop" })).toEqual({
      ...repo.ref,
      hostId: String((await standIn.state()).repos[0]!.id),
      createdAt: expect.any(String),
      private: false,
      htmlUrl: repo.url,
    });
    expect(await github.getPull(pull.ref)).toMatchObject({
      state: "open",
      body: "",
      author: "sample-author",
      headSha,
      baseRef: "main",
      labels: ["bug"],
      requestedReviewers: ["reviewer"],
      requestedTeams: [],
      htmlUrl: pull.url,
    });
    expect((await github.listCommits(pull.ref)).map((commit) => commit.subject)).toEqual([
      "Change the cart",
      "Add a logo",
    ]);
    expect(await github.listPatches(pull.ref)).toEqual([
      { path: "cart.ts", patch: expect.stringMatching(/^@@ -7,7 \+7,7 @@/) },
      { path: "logo.png", patch: null },
    ]);
    await pull.merge();
    expect((await github.getPull(pull.ref)).state).toBe("merged");
  });

  it("lists check runs with statuses, and says so when one kind may not be read", async () => {
    const { standIn, github, withToken, repo, pull, review } = await setUp({ private: true });
    await pull.setCheck({ name: "tests", state: "failure", summary: "2 failed", url: "javascript:void 0" });
    await pull.setCheck({ name: "deploy", state: "pending", kind: "status" });
    expect(await github.listChecks(repo.ref, review.commitId)).toEqual({
      checks: [
        { name: "tests", state: "failure", summary: "2 failed", url: null },
        { name: "deploy", state: "pending", summary: "", url: null },
      ],
      unread: [],
    });
    const fineGrained = withToken(await standIn.addFineGrainedToken("colleague"));
    expect(await fineGrained.listChecks(repo.ref, review.commitId)).toMatchObject({
      checks: [{ name: "tests", state: "failure" }, { name: "deploy" }],
      unread: [expect.stringMatching(/Only a GitHub App or a classic token can read check runs\.$/)],
    });
    const limited = withToken(await standIn.addFineGrainedToken("colleague", { contents: "read" }));
    expect(await limited.listChecks(repo.ref, review.commitId)).toEqual({
      checks: [],
      unread: ["Actions: read", "check runs", "Commit statuses: read"].map((cause) => expect.stringContaining(cause)),
    });
  });

  it("does not count our own check run as CI", async () => {
    const { github, repo, pull, review } = await setUp();
    await pull.setCheck({ name: "Control Center", state: "failure" });
    expect(await github.listChecks(repo.ref, review.commitId)).toEqual({ checks: [], unread: [] });
  });

  it("pages, and notices a change on any page", async () => {
    const { github, repo, pull } = await setUp();
    for (let i = 0; i < 101; i++) await repo.openPull({ title: "More", branch: "main", fork: true });
    const first = (await github.listOpenPulls(repo.ref, "not one of ours"))!;
    expect(first.pulls).toHaveLength(102);
    expect(await github.listOpenPulls(repo.ref, first.etag)).toBeNull();

    await pull.close();
    const second = (await github.listOpenPulls(repo.ref, first.etag))!;
    expect(second.pulls).toHaveLength(101);

    await repo.pull(2).close();
    const fullPage = (await github.listOpenPulls(repo.ref, second.etag))!;
    await pull.reopen();
    expect((await github.listOpenPulls(repo.ref, fullPage.etag))?.pulls).toHaveLength(101);
  });

  it("retries a 502 and a cut connection, and waits out a short rate limit", async () => {
    const { standIn, github, pull } = await setUp();
    standIn.injectFault("getPull", { kind: "bad-gateway", when: "before-storing" });
    standIn.injectFault("getPull", { kind: "cut", when: "before-storing" });
    standIn.injectFault("listReviews", { kind: "rate-limit", retryAfterSeconds: 1 });
    expect(await Promise.all([github.getPull(pull.ref), github.listReviews(pull.ref)])).toMatchObject([
      { number: 1 },
      [],
    ]);
    expect(standIn.requests("getPull").map((request) => request.status)).toEqual([502, 499, 200]);
  });

  it("reports a long rate limit at once, with its reset", async () => {
    const { standIn, connect, pull } = await setUp();
    const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + 1770) };
    standIn.injectFault("getPull", { kind: "status", status: 403, message: "API rate limit exceeded", headers });
    await expect(connect({ kind: "anonymous" }).getPull(pull.ref)).rejects.toMatchObject(
      failure("rate_limited", /in \d+ min, at \d\d:\d\d UTC. Add a token/),
    );
  });

  it("explains a private repository and a missing pull request", async () => {
    const { github, connect, pull } = await setUp({ private: true });
    await expect(connect({ kind: "anonymous" }).getPull(pull.ref)).rejects.toMatchObject(
      failure("not_found", "private, add a GitHub token"),
    );
    await expect(github.getPull({ ...pull.ref, number: 9 })).rejects.toMatchObject(failure("not_found", "acme/shop#9"));
  });
});

describe("writing", () => {
  it("posts a review and a comment, lists them, and dismisses the review", async () => {
    const { github, pull, review } = await setUp();
    const comments = onLine(10).map((comment) => ({ ...comment, start_line: 8, findingId: "ours" }));
    const posted = await github.createReview(pull.ref, { ...review, event: "REQUEST_CHANGES", comments });
    const comment = await github.createIssueComment(pull.ref, "The rest");
    await github.dismissReview(pull.ref, posted.id, "Fixed");

    expect(posted).toMatchObject({ author: "reviewer", body: "Summary", state: "CHANGES_REQUESTED" });
    expect(await github.listReviews(pull.ref)).toEqual([{ ...posted, state: "DISMISSED" }]);
    expect(await github.listIssueComments(pull.ref)).toEqual([comment]);
    expect(await pull.reviews()).toMatchObject([
      { dismissalMessage: "Fixed", comments: [{ start_line: 8, line: 10 }] },
    ]);
  });

  it("sends once through any fault", async () => {
    const faults: [Fault, object, stored: number][] = [
      [{ kind: "bad-gateway", when: "before-storing" }, { fault: "unclear" }, 0],
      [{ kind: "bad-gateway", when: "after-storing" }, { fault: "unclear" }, 1],
      [{ kind: "cut", when: "after-storing" }, { fault: "unclear" }, 1],
      [{ kind: "status", status: 200 }, { fault: "unclear" }, 0],
      [{ kind: "rate-limit", retryAfterSeconds: 1 }, { fault: "rate_limited", retryAfterMs: 1000 }, 0],
      [{ kind: "status", status: 429 }, { fault: "rate_limited", retryAfterMs: 60_000 }, 0],
      [{ kind: "status", status: 422, errors: ["was submitted too quickly"] }, { fault: "rate_limited" }, 0],
    ];
    const { standIn, github, pull, review } = await setUp();
    for (const [index, [fault, error, stored]] of faults.entries()) {
      const before = (await pull.reviews()).length;
      standIn.injectFault("createReview", fault);
      await expect(github.createReview(pull.ref, review)).rejects.toMatchObject(error);
      expect(standIn.requests("createReview")).toHaveLength(index + 1);
      expect(await pull.reviews()).toHaveLength(before + stored);
    }
  });

  it("gives up on a write that gets no answer", async () => {
    const { standIn, github, pull, review } = await setUp();
    const deadline = new AbortController();
    const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValueOnce(deadline.signal);
    onTestFinished(() => timeout.mockRestore());
    const hold = standIn.injectFault("createReview", { kind: "hold", when: "after-storing" });
    void hold.struck.then(() => deadline.abort(new DOMException("timed out", "TimeoutError")));
    await expect(github.createReview(pull.ref, review)).rejects.toMatchObject(failure("unclear", "timed out"));
  });

  it("knows that a write to a server that is down never arrived", async () => {
    const { standIn, github, pull, review } = await setUp();
    await standIn.close();
    await expect(github.createReview(pull.ref, review)).rejects.toMatchObject(failure("unreachable", "ECONNREFUSED"));
  });

  it("tells the refusals apart", async () => {
    const { standIn, github, connect, withToken, pull, review } = await setUp();
    const author = withToken(await standIn.addUser("sample-author"));
    const reader = withToken(await standIn.addUser("reader", { permissions: { pull_requests: "read" } }));
    const refusal = (by: typeof github, change: Partial<NewReview> = {}) =>
      expect(by.createReview(pull.ref, { ...review, ...change })).rejects;

    await refusal(github, { comments: onLine(20) }).toMatchObject(failure("anchor_refused"));
    await refusal(github, { commitId: "1".repeat(40) }).toMatchObject(failure("refused", "commitOID"));
    await refusal(author, { event: "APPROVE" }).toMatchObject(failure("event_refused"));
    await refusal(reader).toMatchObject(failure("permission", 'Give the token the "Pull requests: write"'));
    await refusal(withToken("wrong")).toMatchObject(failure("auth", "rejected the token"));
    await refusal(connect({ kind: "anonymous" })).toMatchObject(failure("auth", "token or App is needed"));
    await pull.addReview({ author: "reviewer", body: "Draft", state: "PENDING" });
    await refusal(github).toMatchObject(failure("refused", "discard that draft"));
  });

  it("knows itself by an Actions token, which may not approve", async () => {
    const { standIn, withToken, pull, review } = await setUp();
    const github = withToken(await standIn.addActionsToken());
    expect(await github.identity()).toEqual({ kind: "app", login: "github-actions[bot]" });
    await expect(github.createReview(pull.ref, { ...review, event: "APPROVE" })).rejects.toMatchObject(
      failure("event_refused"),
    );
  });
});

describe("as an App", () => {
  it("posts as its bot and fetches with git, all on one token that reaches one repository", async () => {
    const { standIn, connect, repo, pull, review } = await setUp({ private: true });
    const github = connect(await standIn.addApp({ slug: "panel" }));
    const [remote, posted] = await Promise.all([github.gitRemote(repo.ref), github.createReview(pull.ref, review)]);

    expect(await github.identity()).toEqual({ kind: "app", login: posted.author });
    const refs = await git(repo.gitDir, ["-c", `http.extraHeader=${remote.authHeader}`, "ls-remote", remote.url]);
    expect(refs).toContain(`${review.commitId}\trefs/pull/1/head`);
    expect(standIn.requests("createInstallationToken")).toMatchObject([{ body: { repositories: ["shop"] } }]);
  });

  it("replaces a token that was revoked", async () => {
    const { standIn, connect, pull } = await setUp();
    const github = connect(await standIn.addApp({ slug: "panel" }));
    await github.getPull(pull.ref);
    await standIn.revokeTokens("panel[bot]");
    await github.getPull(pull.ref);
    expect(standIn.requests("getPull").map((request) => request.status)).toEqual([200, 401, 200]);
  });

  it("replaces a token before it expires", async () => {
    const { standIn, connect, repo } = await setUp();
    const github = connect(await standIn.addApp({ slug: "panel", tokenLifetimeSeconds: 300 }));
    expect(await github.gitRemote(repo.ref)).not.toEqual(await github.gitRemote(repo.ref));
  });

  it("says where it is not installed", async () => {
    const { standIn, connect, pull } = await setUp();
    const github = connect(await standIn.addApp({ slug: "panel", repos: [] }));
    await expect(github.getPull(pull.ref)).rejects.toThrow("not installed on acme/shop");
  });

  it("does not doubt a write when only the sign-in failed", async () => {
    const { standIn, connect, pull, review } = await setUp();
    const github = connect(await standIn.addApp({ slug: "panel" }));
    const outage = standIn.injectFault("getInstallation", { kind: "status", status: 503 }, { times: Infinity });
    await expect(github.createReview(pull.ref, review)).rejects.toMatchObject(failure("unreachable"));
    outage.release();
    expect((await github.createReview(pull.ref, review)).state).toBe("COMMENTED");
  });
});

describe("other hosts", () => {
  it("follows a redirect on the same host, as the same write", async () => {
    const { standIn, github, pull, review } = await setUp();
    const location = `${standIn.apiUrl}/repos/acme/shop/pulls/1/reviews`;
    standIn.injectFault("createReview", { kind: "status", status: 301, headers: { location } });
    await github.createReview({ ...pull.ref, name: "old-name" }, review);
    expect(await pull.reviews()).toHaveLength(1);
  });

  it("follows neither a redirect nor a next page to another", async () => {
    const [{ standIn, github, repo, pull, review }, other] = await Promise.all([setUp(), startShop()]);
    const location = `${other.standIn.apiUrl}/repos/acme/shop/pulls/1`;
    standIn.injectFault("getPull", { kind: "status", status: 302, headers: { location } });
    await expect(github.getPull(pull.ref)).rejects.toThrow(`redirects to ${other.standIn.url}`);

    standIn.injectFault("listStatuses", { kind: "next-page", url: location });
    await expect(github.listChecks(repo.ref, review.commitId)).rejects.toThrow(`links to ${other.standIn.url}`);
    expect(other.standIn.requests()).toEqual([]);
  });
});
