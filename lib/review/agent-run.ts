import { z } from "zod";
import { sliceSchema } from "./plan";

export const assignmentSchema = z.discriminatedUnion("task", [
  z.object({ task: z.literal("review"), slices: z.array(sliceSchema) }),
  z.object({ task: z.literal("cross_check"), findingIds: z.array(z.string()) }),
  z.object({ task: z.literal("recheck"), findingIds: z.array(z.string()) }),
  z.object({ task: z.literal("consolidate") }),
  z.object({ task: z.literal("dispatch"), index: z.number().int(), slices: z.array(sliceSchema) }),
  z.object({ task: z.literal("step"), node: z.string(), slices: z.array(sliceSchema) }),
  z.object({ task: z.literal("refute"), itemId: z.string() }),
  z.object({
    task: z.enum([
      "answer",
      "vote",
      "lens",
      "synthesize",
      "advise",
      "reply",
      "route",
      "code",
      "fix",
      "read_patch",
      "prove",
      "patch",
      "case_review",
      "arena",
    ]),
  }),
  z.object({ task: z.enum(["inspect", "trace_replay"]), traceId: z.string() }),
]);
export type Assignment = z.infer<typeof assignmentSchema>;

export const agentOutcomeSchema = z.discriminatedUnion("status", [
  z.object({
    status: z.literal("finished"),
    summary: z.string(),
    /** Null, as the summary is empty, when it ended with an `answer` and not with `finish`. */
    confidence: z.number().nullable(),
    answer: z.json().optional(),
  }),
  z.object({
    status: z.literal("failed"),
    /** `budget` is the review's, `limit` the conversation's own. `too_large`: the model could not take it all at once. */
    cause: z.enum(["model", "budget", "limit", "too_large", "cancelled"]),
    message: z.string(),
  }),
]);
export type AgentOutcome = z.infer<typeof agentOutcomeSchema>;

/** One conversation of one agent, without its messages. */
export interface AgentRunSummary {
  id: string;
  agent: string;
  assignment: Assignment;
  /** Null while it runs. */
  outcome: AgentOutcome | null;
  /** How many times the model answered. */
  turns: number;
}
