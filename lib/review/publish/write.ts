import { z } from "zod";

const side = z.enum(["LEFT", "RIGHT"]);

const common = {
  /** The key in the hidden marker that ends `body`. */
  key: z.string(),
  body: z.string(),
  /** The findings that are on GitHub in full once this write is. */
  findingIds: z.array(z.string()),
};

/** One request to GitHub, exactly as it is sent. */
export const writeSchema = z.discriminatedUnion("kind", [
  z.object({
    ...common,
    kind: z.literal("review"),
    commitId: z.string(),
    event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]),
    comments: z.array(
      z.object({
        path: z.string(),
        start_line: z.number().optional(),
        start_side: side.optional(),
        line: z.number(),
        side,
        body: z.string(),
      }),
    ),
  }),
  z.object({ ...common, kind: z.literal("comment") }),
  z.object({
    ...common,
    kind: z.literal("dismissal"),
    reviewId: z.number(),
    withdraws: z.enum(["approval", "change request"]),
  }),
]);
export type Write = z.infer<typeof writeSchema>;
export type ReviewWrite = Extract<Write, { kind: "review" }>;
