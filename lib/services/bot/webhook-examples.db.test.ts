import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { newsSchema, readWebhook } from "@/lib/github/webhook-payload";
import { startBotHarness } from "./testing/bot-harness";

interface Payload {
  action?: string;
  repository: { id: number; name: string; owner: { login: string } };
  pull_request: { number: number };
  issue: { number: number; pull_request?: object };
  comment: { id: number; body: string; user: { login: string } };
  label?: { name: string };
}

const EVENTS: { name: string; examples: Payload[] }[] = createRequire(import.meta.url)("@octokit/webhooks-examples");
const PUBLISHED = EVENTS.flatMap(({ name, examples }) => examples.map((payload) => ({ name, payload })));

/** Every published `issue_comment` is on an issue, so each is also moved to a pull request. */
const MOVED = PUBLISHED.filter(({ name }) => name === "issue_comment").map(({ name, payload }) => {
  const moved: Payload = JSON.parse(JSON.stringify(payload).replace(/\/issues\/(\d+#)/g, "/pull/$1"));
  return { name, payload: { ...moved, issue: { ...moved.issue, pull_request: {} } } };
});
const EXAMPLES = [...PUBLISHED, ...MOVED];

function expectedNews(name: string, { action, repository, pull_request, issue, comment, label }: Payload) {
  const repo = () => ({ owner: repository.owner.login, name: repository.name, hostId: String(repository.id) });
  const said = (feed: string, number: number) => {
    const activity = { feed, number, id: comment.id, body: comment.body, author: comment.user.login };
    return action === "deleted"
      ? { kind: "conversation", repo: repo(), number }
      : { kind: "activity", repo: repo(), activity };
  };
  switch (name) {
    case "pull_request": {
      const labeled = action === "labeled" ? { label: label?.name } : null;
      return { kind: "pull", repo: repo(), number: pull_request.number, labeled };
    }
    case "pull_request_review":
    case "pull_request_review_thread":
      return { kind: "conversation", repo: repo(), number: pull_request.number };
    case "pull_request_review_comment":
      return said("inlineComments", pull_request.number);
    case "issue_comment":
      return issue.pull_request ? said("comments", issue.number) : null;
    default:
      return null;
  }
}

test("GitHub's examples of the events that we act on are understood, and all others ignored", () => {
  const news = EXAMPLES.map(({ name, payload }) => readWebhook(name, JSON.stringify(payload)));
  expect(news).toMatchObject(EXAMPLES.map(({ name, payload }) => expectedNews(name, payload)));
  expect(new Set(news.flatMap((it) => (it ? newsSchema.parse(it).kind : []))).size).toBe(3);
});

test("the route takes each example of what an App can be sent about pull requests, and the worker ends them all", async () => {
  const { caller, deliver, handle } = await startBotHarness();
  const relevant = EXAMPLES.filter(({ name }) => /^(pull_request|issue_comment|check_|installation|ping)/.test(name));
  const statuses = new Set();
  for (const example of relevant) statuses.add(await deliver(example));
  expect(statuses).toEqual(new Set([200, 202]));
  await handle();
  expect(await db().botEvent.count({ where: { workspaceId: caller.workspaceId, handledAt: null } })).toBe(0);
});
