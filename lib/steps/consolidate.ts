import { leadOpening } from "@/lib/agents/prompts/openings";
import { agentStarter } from "@/lib/agents/start-agent";
import { mergeTool, rankTool } from "@/lib/agents/tools/finding-tools";
import type { FindingStore } from "@/lib/ports/store";
import { LEAD_DIFF_TOKENS } from "@/lib/review/cost/estimate";
import { findTwins, openFilings, planMerges } from "@/lib/review/duplicates";
import { isLive, type Finding, type Ledger } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { LEAD } from "@/lib/review/levels";
import type { PassPlan } from "@/lib/review/plan";
import { whole } from "@/lib/review/slices";
import { prepareBriefing } from "./briefing";
import { groupCapacity } from "./pack-groups";
import type { Step } from "./step";

const MAX_FINDINGS = 200;
const SMALL_PUSH_LINES = 60;

/** Has the lead name duplicates, rank the findings and write the walkthrough. The findings and the verdict stand without it. */
export const consolidate: Step = async (context) => {
  const { store, settings } = context;
  const [plan, runs, ledger, startAgent] = await Promise.all([
    store.plan(),
    store.agentRuns(),
    mergeTwins(store),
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
  const change = briefing.describeParts(riskiest, (file) => [whole(file)], Math.min(capacity / 2, LEAD_DIFF_TOKENS));
  const filingIds = live.flatMap(({ filings }) => filings.map(({ id }) => id));
  const given = live.slice(0, MAX_FINDINGS);

  const outcome = await startAgent({
    agent: LEAD,
    assignment: { task: "consolidate" },
    opening: leadOpening(settings, change, {
      findings: given,
      summaries,
      room: capacity * 3,
    }),
    tools: [
      ...briefing.readTools.filter(({ spec }) => spec.name === "read_file"),
      mergeTool(store, filingIds),
      rankTool(store, given),
    ],
  });
  if (outcome.status === "failed") {
    return {
      note: `The lead did not finish, so there is no walkthrough, duplicates may remain, and the findings are in order of priority. ${outcome.message}`,
    };
  }
  await store.saveWalkthrough(outcome.summary);
  return {
    note: live.length > MAX_FINDINGS ? `The lead merged and ranked only the first ${MAX_FINDINGS} findings.` : null,
  };
};

/** Merges what several reviewers filed in nearly the same words, and gives the ledger as it then is. */
export async function mergeTwins(store: FindingStore): Promise<Ledger> {
  const ledger = await store.ledger();
  const open = openFilings(ledger);
  const merges = planMerges(open, findTwins(open));
  await store.merge(merges);
  return merges.length > 0 ? store.ledger() : ledger;
}

/** A small push that brought no finding leaves the lead nothing to merge and little to retell. */
function isCoveredByEarlierWalkthrough({ groups }: PassPlan, live: Finding[]): boolean {
  const linesRead = groups.flat().reduce((sum, { from, to }) => sum + to - from, 0);
  return linesRead <= SMALL_PUSH_LINES && live.every(({ past }) => past !== null);
}
