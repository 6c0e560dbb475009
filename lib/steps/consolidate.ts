import { leadOpening } from "@/lib/agents/prompts/openings";
import { agentStarter } from "@/lib/agents/start-agent";
import { mergeTool } from "@/lib/agents/tools/finding-tools";
import { LEAD_DIFF_TOKENS } from "@/lib/review/cost/estimate";
import { isLive, type Finding } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { LEAD } from "@/lib/review/levels";
import type { PassPlan } from "@/lib/review/plan";
import { prepareBriefing } from "./briefing";
import { groupCapacity } from "./pack-groups";
import type { Step } from "./step";

const MAX_FINDINGS = 200;
const SMALL_PUSH_LINES = 60;

/** Has the lead write the walkthrough and name duplicates. The findings and the verdict stand without it. */
export const consolidate: Step = async (context) => {
  const { store, settings } = context;
  const [plan, runs, ledger, startAgent] = await Promise.all([
    store.plan(),
    store.agentRuns(),
    store.ledger(),
    agentStarter(context),
  ]);
  const summaries = runs.flatMap(({ agent, assignment, outcome }) =>
    "slices" in assignment && outcome?.status === "finished" ? `${agent}: ${outcome.summary}` : [],
  );
  const live = deriveFindings(ledger, plan.level).findings.filter(isLive);
  if (plan.since && isCoveredByEarlierWalkthrough(plan, live)) return {};
  if (summaries.length === 0) return { note: plan.since ? null : "There is no walkthrough, since nothing was read." };

  const briefing = await prepareBriefing(context, settings, plan);
  const capacity = groupCapacity(await context.modelFor(LEAD));
  const riskiest = [...live.flatMap(({ path }) => path ?? []), ...plan.cohorts.flatMap(({ paths }) => paths)];
  const change = briefing.describeFromStart(riskiest, Math.min(capacity / 2, LEAD_DIFF_TOKENS));
  const filingIds = live.flatMap(({ filings }) => filings.map(({ id }) => id));

  const outcome = await startAgent({
    agent: LEAD,
    assignment: { task: "consolidate" },
    opening: leadOpening(settings, change, {
      findings: live.slice(0, MAX_FINDINGS),
      summaries,
      room: capacity * 3,
    }),
    tools: [...briefing.readTools, mergeTool(store, filingIds)],
  });
  if (outcome.status === "failed") {
    return {
      note: `The lead did not finish, so there is no walkthrough and duplicates may remain. ${outcome.message}`,
    };
  }
  await store.saveWalkthrough(outcome.summary);
  return {
    note:
      live.length > MAX_FINDINGS
        ? `The lead looked for duplicates among the worst ${MAX_FINDINGS} findings only.`
        : null,
  };
};

/** A small push that brought no finding leaves the lead nothing to merge and little to retell. */
function isCoveredByEarlierWalkthrough({ groups }: PassPlan, live: Finding[]): boolean {
  const linesRead = groups.flat().reduce((sum, { from, to }) => sum + to - from, 0);
  return linesRead <= SMALL_PUSH_LINES && live.every(({ past }) => past !== null);
}
