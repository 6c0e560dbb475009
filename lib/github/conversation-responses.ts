import { z } from "zod";
import { CommentResponse, login, ReviewCommentResponse, ReviewResponse } from "./responses";

export const DatedReview = ReviewResponse.and(
  z.object({ submitted_at: z.string().nullish(), commit_id: z.string().nullish() }),
);
export type DatedReview = z.infer<typeof DatedReview>;

export const DatedInlineComment = ReviewCommentResponse.and(
  z.object({ created_at: z.string(), diff_hunk: z.string().nullish(), commit_id: z.string().nullish() }),
);
export type DatedInlineComment = z.infer<typeof DatedInlineComment>;

/** GitHub's names for the events that say only who did them, and ours. */
export const PLAIN_EVENTS = {
  head_ref_force_pushed: "force_push",
  merged: "merged",
  closed: "closed",
  reopened: "reopened",
  ready_for_review: "ready",
  convert_to_draft: "draft",
} as const;

const PlainName = z.keyof(z.object(PLAIN_EVENTS));
const RequestName = z.enum(["review_requested", "review_request_removed"]);
const SHOWN = new Set<unknown>(["commented", "committed", ...PlainName.options, ...RequestName.options]);
const done = { id: z.number(), actor: login, created_at: z.string() };

/** Null for an event that we do not show. One that we do show must be readable, so that none is dropped unsaid. */
export const TimelineEvent = z.union([
  CommentResponse.and(z.object({ event: z.literal("commented"), created_at: z.string() })),
  z.object({
    event: z.literal("committed"),
    sha: z.string(),
    message: z.string(),
    author: z.object({ name: z.string() }),
    committer: z.object({ date: z.string() }),
  }),
  z.object({
    ...done,
    event: RequestName,
    requested_reviewer: z.object({ login: z.string() }).nullish(),
    requested_team: z.object({ slug: z.string() }).nullish(),
  }),
  z.object({ ...done, event: PlainName }),
  z
    .object({ event: z.string().optional() })
    .refine(({ event }) => !SHOWN.has(event))
    .transform(() => null),
]);
export type TimelineEvent = NonNullable<z.infer<typeof TimelineEvent>>;
