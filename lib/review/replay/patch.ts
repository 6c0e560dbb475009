import { z } from "zod";
import { REVIEWER_ROLES } from "@/lib/review/levels";
import type { RunSettings } from "@/lib/review/run-settings";
import type { ReplayResult } from "./result";

/** All that the engineer can change. It lives in its run alone until a person adopts it. */
export const patchSchema = z.discriminatedUnion("of", [
  z.object({
    of: z.literal("brief"),
    agent: z.enum(REVIEWER_ROLES),
    before: z.string(),
    after: z.string(),
    rationale: z.string(),
  }),
  z.object({ of: z.literal("rule"), paths: z.array(z.string()), after: z.string(), rationale: z.string() }),
]);
export type Patch = z.infer<typeof patchSchema>;

export type SetUp = Pick<RunSettings, "briefs" | "learnedRules">;

export function withPatch<Base extends SetUp>(base: Base, patch: Patch | null): Base {
  if (!patch) return base;
  if (patch.of === "brief") return { ...base, briefs: { ...base.briefs, [patch.agent]: patch.after } };
  return { ...base, learnedRules: [{ id: "candidate", paths: patch.paths, text: patch.after }, ...base.learnedRules] };
}

/** From what changed, never from what an agent says of it. A brief and a rule are both prompts, so each needs the arena. */
export function riskOf(patch: Patch): Required<Pick<ReplayResult, "arena_review" | "risk_reasons">> {
  if (patch.of === "rule") {
    const files = patch.paths.join(", ") || "any file of the repository";
    return {
      arena_review: "required",
      risk_reasons: [`It adds a rule to the prompt of every reviewer of ${files}, and may fold true findings there.`],
    };
  }
  const kept = new Set(sentencesOf(patch.after));
  const lost = sentencesOf(patch.before).filter((sentence) => !kept.has(sentence)).length;
  return {
    arena_review: "required",
    risk_reasons: [
      `It changes the prompt of ${patch.agent} in every review of this workspace, and was replayed on one case.`,
      ...(lost > 0
        ? [`It removes or rewrites ${lost} of that brief's sentences, on which other findings may depend.`]
        : []),
    ],
  };
}

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])\s+|\n+/).filter(Boolean);
}
