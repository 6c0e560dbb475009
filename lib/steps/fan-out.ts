import pLimit from "p-limit";
import { describeEarlierPass, describeLearnedRules } from "@/lib/agents/prompts/describe-history";
import { reviewOpening } from "@/lib/agents/prompts/openings";
import { renderSlices } from "@/lib/agents/prompts/render-diff";
import { stableId } from "@/lib/agents/stable-id";
import { addFindingTool } from "@/lib/agents/tools/add-finding-tool";
import { estimateTokens } from "@/lib/model/estimate-tokens";
import type { ModelFault } from "@/lib/ports/model";
import type { FindingStore } from "@/lib/ports/store";
import { slicesReadBy, subtractSlices } from "@/lib/review/coverage";
import type { Finding } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import type { ReviewerRole } from "@/lib/review/levels";
import type { PassPlan, Slice } from "@/lib/review/plan";
import { halve } from "@/lib/review/slices";
import { prepareBriefing, type Briefing } from "./briefing";
import { agentStarter, type StartAgent } from "./start-agent";
import type { Step, StepContext } from "./step";

/** The rest is kept for the cross-check and the lead. */
const BUDGET_SHARE = 0.9;
/** A provider's cache is filled by a finished request. Past this size the saving is worth one turn of waiting. */
const PRIME_CACHE_FROM_TOKENS = 20_000;
/** When this little does not fit, the briefs alone are too much for the model and splitting cannot help. */
const SMALLEST_WORTH_SPLITTING_TOKENS = 1_000;
/** Every other group would fail in the same way. */
const LASTING_FAULTS: ModelFault[] = ["auth", "unknown_model", "quota", "no_tools", "unreachable"];

interface Panel extends StepContext {
  plan: PassPlan;
  briefing: Briefing;
  /** As they stood when the step began, so that every reviewer is told the same. */
  earlierFindings: Finding[];
  startAgent: StartAgent;
  /** Reviewers whose model cannot be used. */
  down: Set<ReviewerRole>;
}

/** Gives every group of files to every reviewer, riskiest first. A retry gives each only what it still owes. */
export const fanOut: Step = async (context) => {
  const { store, settings } = context;
  const [plan, runs, startAgent] = await Promise.all([
    store.plan(),
    store.agentRuns(),
    agentStarter(context, BUDGET_SHARE),
  ]);
  const [briefing, earlierFindings] = await Promise.all([
    prepareBriefing(context, settings, plan),
    carriedFindings(store, plan),
  ]);
  const panel: Panel = { ...context, plan, briefing, earlierFindings, startAgent, down: new Set() };
  const earlierRuns = runs.filter(({ attempt }) => attempt < store.attempt);
  const readers = plan.reviewers
    .filter((role) => settings.onlyReviewer === null || role === settings.onlyReviewer)
    .map((role) => ({ role, read: slicesReadBy(role, plan, earlierRuns) }));

  const limit = pLimit(Math.max(1, Math.floor(settings.limits.concurrency / readers.length)));
  await limit.map(plan.groups, async (group) => {
    const owed = readers.map(({ role, read }) => ({ role, slices: subtractSlices(group, read) }));
    const [first, ...others] = owed.filter(({ slices }) => slices.length > 0);
    if (!first) return;
    let firstRun: Promise<void> = Promise.resolve();
    await new Promise<void>((othersMayStart) => {
      firstRun = review(panel, first.role, first.slices, othersMayStart);
      firstRun.then(othersMayStart, othersMayStart);
    });
    await Promise.all([firstRun, ...others.map(({ role, slices }) => review(panel, role, slices))]);
  });
  return null;
};

async function carriedFindings(store: FindingStore, { since, level }: PassPlan): Promise<Finding[]> {
  return since ? deriveFindings(await store.ledger(), level).findings.filter(({ past }) => past !== null) : [];
}

/** @param onCached called once the shared prefix is in the provider's cache, or is too small to wait for */
async function review(panel: Panel, role: ReviewerRole, slices: Slice[], onCached?: () => void): Promise<void> {
  if (panel.down.has(role)) return;
  const { store, plan, briefing, settings } = panel;
  const paths = slices.map(({ path }) => path);
  const prefix = [
    briefing.describe(slices),
    describeLearnedRules(settings.learnedRules, paths),
    plan.since && describeEarlierPass(plan.since, panel.earlierFindings, paths),
  ]
    .filter(Boolean)
    .join("\n\n");
  const addFinding = addFindingTool({
    store,
    checkout: briefing.tree,
    agent: role,
    learnedRules: settings.learnedRules,
    earlierFindings: () => carriedFindings(store, plan),
    isSettled: briefing.isSettled,
  });
  if (estimateTokens(prefix) <= PRIME_CACHE_FROM_TOKENS) onCached?.();
  const outcome = await panel.startAgent({
    agent: role,
    assignment: { task: "review", slices },
    opening: reviewOpening(settings, prefix, role),
    tools: [...briefing.readTools, addFinding],
    cacheKey: stableId(prefix),
    onReply: onCached,
    onFault: (fault) => LASTING_FAULTS.includes(fault) && panel.down.add(role),
  });
  if (outcome.status !== "failed" || outcome.cause !== "too_large") return;
  if (estimateTokens(renderSlices([...briefing.files.values()], slices)) < SMALLEST_WORTH_SPLITTING_TOKENS) return;
  for (const half of halve(slices) ?? []) await review(panel, role, half, onCached);
}
