import { z } from "zod";
import { limitsFromEnvironment } from "@/lib/config/limits";
import { db } from "@/lib/db/client";
import type { PullRequest, Run, Workspace } from "@/lib/db/generated/client";
import { withListPrices } from "@/lib/review/cost/list-prices";
import { levelSchema } from "@/lib/review/levels";
import { policySchema } from "@/lib/review/policy";
import { runSettingsSchema, scopeSchema, type RunSettings } from "@/lib/review/run-settings";
import { redact } from "@/lib/secrets/redact";
import { modelsInUse } from "@/lib/services/settings/models-in-use";
import { editedPricesOf } from "@/lib/services/settings/prices";

/** What the person who starts a review can choose. */
export const reviewOptionsSchema = z.object({ level: levelSchema.optional(), scope: scopeSchema });
export type ReviewOptions = z.infer<typeof reviewOptionsSchema>;

/** What a new review of this pull request is started with. */
export async function runSettingsFor(
  workspaceId: string,
  pull: Pick<PullRequest, "title" | "body" | "repositoryId">,
  { level, scope }: ReviewOptions,
): Promise<RunSettings> {
  const workspace = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId }, include: { agents: true } });
  const policy = policySchema.parse(workspace.policy);
  return runSettingsSchema.parse({
    level: level ?? policy.level,
    levelWasChosen: level !== undefined,
    title: await redact(pull.title),
    description: await redact(pull.body),
    scope,
    learnedRules: await db().learnedRule.findMany({
      where: { repositoryId: pull.repositoryId },
      orderBy: { createdAt: "desc" },
    }),
    gates: policy.gates,
    proveSerious: policy.proveSerious,
    juryOnDoubt: policy.juryOnDoubt,
    language: policy.language,
    briefs: Object.fromEntries(workspace.agents.flatMap(({ name, brief }) => (brief ? [[name, brief]] : []))),
    ...allowanceOf(workspace),
    prices: await withListPrices(editedPricesOf(workspace), await modelsInUse(workspaceId)),
  });
}

/** What an attempt may spend. Unlike the rest of a run's settings, each retry takes it anew. */
export function allowanceOf(workspace: Workspace): Pick<RunSettings, "limits" | "budget" | "prices"> {
  const { tokenBudget, costBudget } = policySchema.parse(workspace.policy);
  return {
    limits: limitsFromEnvironment(),
    budget: { tokens: tokenBudget, cost: costBudget },
    prices: editedPricesOf(workspace),
  };
}

/** Stores the list prices of the models in use with the attempt, so that a later release does not change its cost. */
export async function withPricesKept({ id, attempt, workspaceId }: Run, settings: RunSettings): Promise<RunSettings> {
  const prices = await withListPrices(settings.prices, await modelsInUse(workspaceId));
  if (prices === settings.prices) return settings;
  await db().run.updateMany({ where: { id, attempt }, data: { settings: { ...settings, prices } } });
  return { ...settings, prices };
}
