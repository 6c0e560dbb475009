import { z } from "zod";
import { DEFAULT_LEVEL, levelSchema } from "./levels";

/** A workspace's policy. Every field has a default, so that a policy stored by an earlier release still parses. */
export const policySchema = z.object({
  level: levelSchema.default(DEFAULT_LEVEL),
});
export type Policy = z.infer<typeof policySchema>;
