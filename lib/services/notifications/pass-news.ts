import type { Prisma } from "@/lib/db/generated/client";
import { verdictSchema } from "@/lib/review/verdict";

export const newsFields = {
  id: true,
  publishState: true,
  verdict: true,
  run: { select: { attempt: true, workspaceId: true, startedBy: true, trigger: true } },
  space: {
    select: {
      pullRequest: { select: { number: true, title: true, repository: { select: { owner: true, name: true } } } },
    },
  },
} satisfies Prisma.PassSelect;

/** How a pass ended, as every kind of notification tells it. */
export interface PassNews {
  passId: string;
  attempt: number;
  state: "ready" | "incomplete" | "failed";
  headline: string;
  pull: { owner: string; repo: string; number: number };
  title: string;
}

const OUTCOME_NAMES = { ship: "Ship", hold: "Hold", block: "Block" };

export function newsOf(pass: Prisma.PassGetPayload<{ select: typeof newsFields }>): PassNews {
  const { number, title, repository } = pass.space.pullRequest;
  const about = {
    passId: pass.id,
    attempt: pass.run.attempt,
    title,
    pull: { owner: repository.owner, repo: repository.name, number },
  };
  const verdict = pass.publishState && verdictSchema.nullable().parse(pass.verdict);
  if (!verdict || (verdict.incomplete && verdict.nothingRead))
    return { ...about, state: "failed", headline: "Review failed" };
  const outcome = OUTCOME_NAMES[verdict.outcome];
  if (verdict.incomplete) return { ...about, state: "incomplete", headline: `Review incomplete: ${outcome}` };
  return { ...about, state: "ready", headline: `Review ready: ${outcome}` };
}
