import { z } from "zod";
import { repoPath } from "./paths";
import { formatRepoRef } from "./references";
import type { RepoClient } from "./repo-client";
import { webUrl } from "./responses";
import type { RepoRef } from "./types";

export const FEEDS = ["comments", "inlineComments", "labels"] as const;
export type Feed = (typeof FEEDS)[number];

const done = {
  /** Unique within its feed. */
  id: z.number(),
  number: z.int32(),
  author: z.string(),
  byBot: z.boolean(),
  createdAt: z.string(),
  url: z.string(),
};

/** Something that someone did on a pull request. It reads the same from a webhook and from a feed. */
export const activitySchema = z.discriminatedUnion("feed", [
  z.object({ ...done, feed: z.literal("comments"), body: z.string() }),
  /** `threadId` is the comment that starts its thread. */
  z.object({ ...done, feed: z.literal("inlineComments"), body: z.string(), threadId: z.number() }),
  z.object({ ...done, feed: z.literal("labels"), label: z.string() }),
]);
export type Activity = z.infer<typeof activitySchema>;

interface Entry {
  /** What its feed is sorted by. */
  at: string;
  /** Null for what concerns an issue, or is of no interest. */
  activity: Activity | null;
}

export interface FeedPosition {
  etag: string | null;
  /** Older entries are left out. */
  since: Date;
}

export interface ActivityCalls {
  /** Oldest first, with the time of the newest entry. Null when nothing changed since `etag`. */
  listActivity(
    repo: RepoRef,
    feed: Feed,
    position: FeedPosition,
  ): Promise<{ activities: Activity[]; etag: string | null; newestAt: Date | null } | null>;
}

const time = z.iso.datetime({ offset: true });

const Author = z
  .object({ login: z.string(), type: z.string().optional() })
  .nullish()
  .transform((user) => ({ author: user?.login ?? "ghost", byBot: user?.type === "Bot" }));

/** Only its URL distinguishes a comment on a pull request from one on an issue. */
function pullNumberIn(url: string): number | null {
  return Number(/\/pull\/(\d{1,9})$/.exec(new URL(url).pathname)?.[1]) || null;
}

export function commentEntry(feed: "comments" | "inlineComments"): z.ZodType<Entry> {
  return z
    .object({
      id: z.number(),
      user: Author,
      body: z.string().nullish(),
      html_url: webUrl,
      created_at: time,
      updated_at: time,
      in_reply_to_id: z.number().nullish(),
    })
    .transform(({ id, user, body, html_url: url, created_at: createdAt, updated_at: at, in_reply_to_id }): Entry => {
      const number = pullNumberIn(url);
      if (number === null) return { at, activity: null };
      const said = { ...user, id, number, createdAt, url, body: body ?? "" };
      return {
        at,
        activity: feed === "comments" ? { ...said, feed } : { ...said, feed, threadId: in_reply_to_id ?? id },
      };
    });
}

const LabelEntry = z
  .object({
    id: z.number(),
    actor: Author,
    event: z.string(),
    created_at: time,
    label: z.object({ name: z.string() }).nullish(),
    issue: z.object({ html_url: webUrl }).nullish(),
  })
  .transform(({ id, actor, event, created_at: at, label, issue }): Entry => {
    const number = issue && pullNumberIn(issue.html_url);
    if (event !== "labeled" || !label || !number) return { at, activity: null };
    const url = `${issue.html_url}#event-${id}`;
    return { at, activity: { ...actor, feed: "labels", id, number, createdAt: at, url, label: label.name } };
  });

/** By the time of the last change, because a comment that was drafted in a review appears long after it was made. */
const NEWEST_FIRST = "?sort=updated&direction=desc";

const SOURCES: Record<Feed, { what: string; path: string; entry: z.ZodType<Entry> }> = {
  comments: { what: "comments", path: `/issues/comments${NEWEST_FIRST}`, entry: commentEntry("comments") },
  inlineComments: {
    what: "inline comments",
    path: `/pulls/comments${NEWEST_FIRST}`,
    entry: commentEntry("inlineComments"),
  },
  labels: { what: "label events", path: "/issues/events", entry: LabelEntry },
};

export function activityCalls(client: RepoClient): ActivityCalls {
  return {
    async listActivity(repo, feed, { etag, since }) {
      const { what, path, entry } = SOURCES[feed];
      const call = {
        action: `list the ${what} of ${formatRepoRef(repo)}`,
        permission: "Pull requests: read",
        url: `${repoPath(repo)}${path}`,
        schema: z.array(entry),
      };
      const listing = await client.listNewest(repo, call, etag, ({ at }) => new Date(at) >= since);
      if (!listing) return null;
      const [newest] = listing.items;
      const activities = listing.items.flatMap(({ activity }) => activity ?? []).reverse();
      return { activities, etag: listing.etag, newestAt: newest ? new Date(newest.at) : null };
    },
  };
}
