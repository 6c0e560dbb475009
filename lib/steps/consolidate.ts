import { leadOpening } from "@/lib/agents/prompts/openings";
import { mergeTool } from "@/lib/agents/tools/finding-tools";
import { LEAD_DIFF_TOKENS } from "@/lib/review/cost/estimate";
import { isLive } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { LEAD } from "@/lib/review/levels";
import { prepareBriefing } from "./briefing";
import { groupCapacity, slicesThatFit } from "./pack-groups";
import { agentStarter } from "./start-agent";
import type { Step } from "./step";

const MAX_FINDINGS = 200;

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
    assignment.task === "review" && outcome?.status === "finished" ? `${agent}: ${outcome.summary}` : [],
  );
  if (summaries.length === 0) return "There is no walkthrough, since nothing was read.";

  const briefing = await prepareBriefing(context, settings, plan);
  const live = deriveFindings(ledger, plan.level).findings.filter(isLive);
  const capacity = groupCapacity(await context.modelFor(LEAD));
  const riskiest = (plan.groups[0] ?? []).flatMap(({ path }) => briefing.files.get(path) ?? []);
  const slices = slicesThatFit(riskiest, Math.min(capacity / 2, LEAD_DIFF_TOKENS));
  const filingIds = live.flatMap(({ filings }) => filings.map(({ id }) => id));

  const outcome = await startAgent({
    agent: LEAD,
    assignment: { task: "consolidate" },
    opening: leadOpening(settings, briefing.describe(slices), {
      findings: live.slice(0, MAX_FINDINGS),
      summaries,
      room: capacity * 3,
    }),
    tools: [...briefing.readTools, mergeTool(store, filingIds)],
  });
  if (outcome.status === "failed") {
    return `The lead did not finish, so there is no walkthrough and duplicates may remain. ${outcome.message}`;
  }
  await store.saveWalkthrough(outcome.summary);
  return live.length > MAX_FINDINGS
    ? `The lead looked for duplicates among the worst ${MAX_FINDINGS} findings only.`
    : null;
};
