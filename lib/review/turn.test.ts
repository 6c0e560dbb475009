import { expect, test } from "vitest";
import { digestOf } from "./conversation-digest";
import { findingMarker, writeMarker } from "./publish/markers";
import { replyBody } from "./publish/thread-reply";
import { reasonsFor } from "./turn";

const post = (login, at) => ({ author: { login }, at: new Date(at).toISOString(), body: "" });
const review = (login, at, sha = "head", state = "commented") => ({ ...post(login, at), kind: "review", sha, state });
const comment = (login, at) => ({ ...post(login, at), kind: "comment" });
const thread = (...posts) => ({ posts, resolved: false });
const ours = (...posts) => thread({ ...post("app[bot]", 10), body: findingMarker("f1") }, ...posts);
const relayed = (at) => ({ ...post("app[bot]", at), body: replyBody("thread.own.1", "Why?", "Me") });
const published = { at: 10, sha: "head" };

function reasons({ timeline = [], threads = [], typist = "Me", ...person }) {
  const { voices, appAnsweredAt } = digestOf({ timeline, threads }, "Author", [
    { key: "thread.own.1", sender: "app[bot]", login: typist },
  ]);
  const nothing = { isAuthor: false, requests: [], published: null, askedPass: null, done: [] };
  return reasonsFor(
    { ...nothing, voice: voices.me ?? null, appAnsweredAt, ...person },
    { headSha: "head", updatedAt: 1, ended: { as: "ready", at: 1 } },
  ).map(({ kind }) => kind);
}

test.each([
  ["a review that someone else asked for", {}, []],
  ["a review that I asked for", { askedPass: "p/1", isAuthor: true }, ["ready"]],
  ["a request that I answered through the App", { requests: [{ team: null, at: 5 }], published }, []],
  [
    "a request that I answered with no pass",
    { requests: [{ team: null, at: 5 }], published: { at: 10, sha: null } },
    [],
  ],
  ["a request after that", { requests: [{ team: null, at: 15 }], published }, ["requested"]],
  ["a request to my team on my own pull request", { requests: [{ team: "a/b", at: 5 }], isAuthor: true }, []],
  ["the author in my thread", { threads: [thread(post("Me", 10), post("author", 20))] }, ["replied"]],
  ["my answer to that", { threads: [thread(post("me", 10), post("author", 20), post("me", 30))] }, []],
  ["a colleague in my thread", { threads: [thread(post("me", 10), post("colleague", 20))] }, []],
  ["the author in another's thread", { timeline: [review("me", 5)], threads: [ours(post("author", 20))] }, []],
  ["the author in a thread that I published", { published, threads: [ours(post("author", 20))] }, ["replied"]],
  ["my answer to that through the App", { published, threads: [ours(post("author", 20), relayed(30))] }, []],
  [
    "the author after my reply through the App",
    { threads: [thread(post("colleague", 5), relayed(10), post("author", 20))] },
    ["replied"],
  ],
  ["the author through the App", { typist: "author", threads: [thread(post("me", 10), relayed(20))] }, ["replied"]],
  [
    "the author under my comment through the App",
    { published, threads: [thread({ ...post("app[bot]", 10), body: "**Comment from Me:**" }, post("author", 20))] },
    ["replied"],
  ],
  [
    "a push since a colleague published with my token",
    { timeline: [{ ...review("me", 5, "old"), body: writeMarker("p.1.0") }] },
    [],
  ],
  ["the author after my review", { timeline: [review("me", 10), comment("author", 20)] }, ["replied"]],
  ["the author before my review", { timeline: [comment("author", 5), review("me", 10)] }, []],
  ["a push since my review", { timeline: [review("me", 5, "old")] }, ["pushed"]],
  ["a push that I have reviewed here", { timeline: [review("me", 5, "old")], published }, []],
  ["a push since a colleague's review", { timeline: [review("colleague", 5, "old"), comment("me", 6)] }, []],
])("%s", (_, facts, expected) => expect(reasons(facts)).toEqual(expected));

test("an approval stands through a later comment, and only open threads count", () => {
  const timeline = [review("a", 1, "x", "approved"), review("a", 2), review("b", 3, "x", "changes_requested")];
  const threads = [thread(post("a", 1)), { ...thread(post("b", 3)), resolved: true }];
  expect(digestOf({ timeline, threads }, "author", []).standing).toEqual({
    approvedBy: ["a"],
    changesRequestedBy: ["b"],
    openThreads: 1,
  });
});
