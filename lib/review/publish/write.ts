import { z } from "zod";

const side = z.enum(["LEFT", "RIGHT"]);

export const eventSchema = z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]);

export const inlineCommentSchema = z.object({
  path: z.string(),
  start_line: z.number().optional(),
  start_side: side.optional(),
  line: z.number(),
  side,
  body: z.string(),
});

const common = {
  /** Unique to the write. Where it has a `body`, a hidden marker with this key ends it. */
  key: z.string(),
  /** The findings that are on GitHub in full once this write is. */
  findingIds: z.array(z.string()),
};

const post = {
  ...common,
  body: z.string(),
  /** The draft comments that are on GitHub once this write is. */
  commentVersions: z.array(z.string()).optional(),
};

/** One of ours, known by the comment that starts it. */
const thread = z.object({ commentId: z.number(), path: z.string(), url: z.string() });

/** A finding that another publisher had posted, under the id `markerId`. Its thread, if it has one, is ours from then on. */
const adoption = z.object({
  findingId: z.string(),
  markerId: z.string(),
  url: z.string(),
  commentId: z.number().nullable(),
});
export type Adoption = z.infer<typeof adoption>;

/** One request to GitHub, exactly as it is sent. */
export const writeSchema = z.discriminatedUnion("kind", [
  z.object({
    ...post,
    kind: z.literal("review"),
    /** The findings of earlier reviews that are resolved as of this one. */
    fixedIds: z.array(z.string()).default([]),
    adopted: z.array(adoption).default([]),
    commitId: z.string(),
    event: eventSchema,
    comments: z.array(inlineCommentSchema),
  }),
  z.object({ ...post, kind: z.literal("comment") }),
  z.object({
    ...post,
    kind: z.literal("dismissal"),
    reviewId: z.number(),
    withdraws: z.enum(["approval", "change request"]),
  }),
  // `fixed` closes a thread, for a dismissal too. A `proof` leaves it as it is.
  z.object({ ...post, kind: z.literal("reply"), thread, says: z.enum(["fixed", "reopened", "proof"]) }),
  z.object({ ...common, kind: z.literal("resolution"), thread, resolved: z.boolean() }),
]);
export type Write = z.infer<typeof writeSchema>;
export type ReviewWrite = Extract<Write, { kind: "review" }>;
export type ReplyWrite = Extract<Write, { kind: "reply" }>;
export type ThreadWrite = Extract<Write, { thread: unknown }>;
export type ThreadState = Exclude<ReplyWrite["says"], "proof">;

/** It sets a state and posts no text, so losing track of it can double nothing. */
export function onlySetsState({ kind }: Write): boolean {
  return kind === "dismissal" || kind === "resolution";
}

export function withEvent(writes: Write[], event: ReviewWrite["event"]): Write[] {
  return writes.map((write) => (write.kind === "review" ? { ...write, event } : write));
}
