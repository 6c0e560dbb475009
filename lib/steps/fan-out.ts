import pLimit from "p-limit";
import { describeChange, type Change } from "@/lib/agents/prompts/describe-change";
import { reviewOpening } from "@/lib/agents/prompts/openings";
import { renderSlices } from "@/lib/agents/prompts/render-diff";
import { stableId } from "@/lib/agents/stable-id";
import { addFindingTool } from "@/lib/agents/tools/finding-tools";
import { readTools } from "@/lib/agents/tools/read-tools";
import { estimateTokens } from "@/lib/model/estimate-tokens";
import type { Checkout } from "@/lib/ports/checkout";
import type { ModelFault } from "@/lib/ports/model";
import { slicesReadBy, subtractSlices } from "@/lib/review/coverage";
import type { ReviewerRole } from "@/lib/review/levels";
import type { Slice } from "@/lib/review/plan";
import { halve } from "@/lib/review/slices";
import { startAgent } from "./start-agent";
import type { Step, StepContext } from "./step";

/** A provider's cache is filled by a finished request. Past this size the saving is worth one turn of waiting. */
const PRIME_CACHE_FROM_TOKENS = 20_000;
/** When this little does not fit, the briefs alone are too much for the model and splitting cannot help. */
const SMALLEST_WORTH_SPLITTING_TOKENS = 1_000;
/** Every other group would fail in the same way. */
const LASTING_FAULTS: ModelFault[] = ["auth", "unknown_model", "quota", "no_tools", "unreachable"];

interface Panel extends StepContext {
  tree: Checkout;
  change: Change;
  /** Reviewers whose model cannot be used. */
  down: Set<ReviewerRole>;
}

/** Gives every group of files to every reviewer. A retry gives each only what it still owes. */
export const fanOut: Step = async (context) => {
  const { store, settings } = context;
  const [plan, runs, tree] = await Promise.all([store.plan(), store.agentRuns(), context.checkout()]);
  const panel: Panel = { ...context, tree, change: { ...settings, files: await tree.changes() }, down: new Set() };
  const earlierRuns = runs.filter(({ attempt }) => attempt < store.attempt);
  const readers = plan.reviewers
    .filter((role) => settings.onlyReviewer === null || role === settings.onlyReviewer)
    .map((role) => ({ role, read: slicesReadBy(role, earlierRuns) }));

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

/** @param onCached called once the shared prefix is in the provider's cache, or is too small to wait for */
async function review(panel: Panel, role: ReviewerRole, slices: Slice[], onCached?: () => void): Promise<void> {
  if (panel.down.has(role)) return;
  const prefix = describeChange(panel.change, slices);
  const tokens = estimateTokens(prefix);
  if (tokens <= PRIME_CACHE_FROM_TOKENS) onCached?.();
  const outcome = await startAgent(panel, {
    agent: role,
    assignment: { task: "review", slices },
    opening: reviewOpening(prefix, role),
    tools: [...readTools(panel.tree), addFindingTool(panel.store, panel.tree, role)],
    cacheKey: stableId(prefix),
    onReply: onCached,
    onFault: (fault) => LASTING_FAULTS.includes(fault) && panel.down.add(role),
  });
  if (outcome.status !== "failed" || outcome.cause !== "too_large") return;
  if (estimateTokens(renderSlices(panel.change.files, slices)) < SMALLEST_WORTH_SPLITTING_TOKENS) return;
  for (const half of halve(slices) ?? []) await review(panel, role, half, onCached);
}
