import type { EmitterWebhookEventName } from "@octokit/webhooks";
import { z } from "zod";
import { commentEntry, activitySchema } from "./activity";

/** A poll gives no id. */
const repo = z.object({ owner: z.string(), name: z.string(), hostId: z.string().optional() });
const number = z.int32();

/** News from GitHub. Apart from an activity, it only says what to read again, so its order does not matter. */
export const newsSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("activity"), repo, activity: activitySchema }),
  z.object({
    kind: z.literal("pull"),
    repo,
    number,
    labeled: z.object({ label: z.string(), at: z.string() }).nullable(),
  }),
  z.object({ kind: z.literal("conversation"), repo, number }),
]);
export type News = z.infer<typeof newsSchema>;

const Payload = z.object({
  action: z.string(),
  repository: z
    .object({ id: z.int().optional(), name: z.string(), owner: z.object({ login: z.string() }) })
    .transform(({ id, name, owner }) => ({ owner: owner.login, name, hostId: id?.toString() })),
});

function commentNews(feed: "comments" | "inlineComments"): z.ZodType<News | null> {
  return Payload.extend({ comment: commentEntry(feed) }).transform(
    ({ action, repository: repo, comment: { activity } }): News | null => {
      if (!activity) return null;
      return action === "deleted"
        ? { kind: "conversation", repo, number: activity.number }
        : { kind: "activity", repo, activity };
    },
  );
}

const conversationNews = Payload.extend({ pull_request: z.object({ number }) }).transform(
  ({ repository, pull_request }): News => ({ kind: "conversation", repo: repository, number: pull_request.number }),
);

const READERS = new Map<string, z.ZodType<News | null>>([
  ["issue_comment", commentNews("comments")],
  ["pull_request_review_comment", commentNews("inlineComments")],
  [
    "pull_request",
    Payload.extend({
      pull_request: z.object({ number, updated_at: z.iso.datetime({ offset: true }) }),
      label: z.object({ name: z.string() }).optional(),
    }).transform(({ action, repository, pull_request, label }): News => {
      const labeled = action === "labeled" && label ? { label: label.name, at: pull_request.updated_at } : null;
      return { kind: "pull", repo: repository, number: pull_request.number, labeled };
    }),
  ],
  ["pull_request_review", conversationNews],
  ["pull_request_review_thread", conversationNews],
] satisfies [EmitterWebhookEventName, unknown][]);

/** Null for an event that we have no use for. Throws when the body is not that event's JSON. */
export function readWebhook(event: string, body: string): News | null {
  const payload: unknown = JSON.parse(body);
  return READERS.get(event)?.parse(payload) ?? null;
}

/** GitHub's id for the person who took back what they had authorized the App to do as them. Null for any other event. */
export function readRevoker(event: string, body: string): number | null {
  if (event !== "github_app_authorization") return null;
  return z.object({ sender: z.object({ id: z.int() }) }).parse(JSON.parse(body)).sender.id;
}
