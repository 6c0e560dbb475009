import { LEAD } from "@/lib/agents/briefs";
import { describeChange } from "@/lib/agents/prompts/describe-change";
import { leadOpening } from "@/lib/agents/prompts/openings";
import { mergeTool } from "@/lib/agents/tools/finding-tools";
import { readTools } from "@/lib/agents/tools/read-tools";
import { isLive } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { groupCapacity, packGroups } from "./pack-groups";
import { startAgent } from "./start-agent";
import type { Step } from "./step";

/** The lead needs the gist of the diff, not all of it again. */
const MAX_DIFF_TOKENS = 10_000;
const MAX_FINDINGS = 200;

/** Has the lead write the walkthrough and name duplicates. The findings and the verdict stand without it. */
export const consolidate: Step = async (context) => {
  const { store, settings } = context;
  const [plan, runs, ledger] = await Promise.all([store.plan(), store.agentRuns(), store.ledger()]);
  const summaries = runs.flatMap(({ agent, assignment, outcome }) =>
    assignment.task === "review" && outcome?.status === "finished" ? `${agent}: ${outcome.summary}` : [],
  );
  if (summaries.length === 0) return "There is no walkthrough, since nothing was read.";

  const tree = await context.checkout();
  const files = await tree.changes();
  const live = deriveFindings(ledger, settings.level).findings.filter(isLive);
  const findings = live.slice(0, MAX_FINDINGS);
  const capacity = groupCapacity((await context.modelFor(LEAD)).contextTokens);
  const riskiest = (plan.groups[0] ?? []).flatMap((slice) => files.find(({ path }) => path === slice.path) ?? []);
  const [slices = []] = packGroups([riskiest], Math.min(capacity / 2, MAX_DIFF_TOKENS));

  const outcome = await startAgent(context, {
    agent: LEAD,
    assignment: { task: "consolidate" },
    opening: leadOpening(describeChange({ ...settings, files }, slices), findings, summaries, capacity * 3),
    tools: [
      ...readTools(tree),
      mergeTool(
        store,
        live.flatMap(({ filings }) => filings.map(({ id }) => id)),
      ),
    ],
  });
  if (outcome.status === "failed") {
    return `The lead did not finish, so there is no walkthrough and duplicates may remain. ${outcome.message}`;
  }
  await store.saveWalkthrough(outcome.summary);
  return live.length > MAX_FINDINGS
    ? `The lead looked for duplicates among the worst ${MAX_FINDINGS} findings only.`
    : null;
};
