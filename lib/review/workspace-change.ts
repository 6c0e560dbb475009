import { z } from "zod";

/** What open pages are told, so that each fetches only what it must. */
export const changeSchema = z.object({
  /**
   * `progress` is the frequent writes inside a run, and `notifications` is which ended reviews a person has seen.
   * `drafts` is someone's unpublished comments, and says neither whose nor where.
   */
  sort: z.enum(["anything", "progress", "triage", "notifications", "viewed", "drafts"]),
  /** No other pull request has changed. Without it, any may have. */
  pullRequestId: z.string().nullish(),
  /** Of that review, only these findings, their duplicates, the rulings and the decisions have changed. */
  findings: z.object({ passId: z.string(), findingIds: z.array(z.string()) }).optional(),
});
export type Change = z.infer<typeof changeSchema>;

export const ANYTHING: Change = { sort: "anything" };

/** What cannot be read may be anything, so that no page goes stale. */
export function parseChange(text: string): Change {
  try {
    return changeSchema.parse(JSON.parse(text));
  } catch {
    return ANYTHING;
  }
}
