import pLimit from "p-limit";
import { recheckOpening } from "@/lib/agents/prompts/openings";
import { agentStarter } from "@/lib/agents/start-agent";
import { checkTool } from "@/lib/agents/tools/check-tool";
import { inBatches } from "@/lib/review/assign-checks";
import { deriveFindings } from "@/lib/review/findings";
import { plural } from "@/lib/review/plural";
import { awaitsRecheck } from "@/lib/review/rereview/identity";
import { prepareBriefing } from "./briefing";
import type { Step } from "./step";

/** It runs beside the reviewers, who may use the rest. */
const BUDGET_SHARE = 0.1;
/** The findings' own files come first, and the checker can read the rest. */
const MAX_DIFF_TOKENS = 12_000;
const CHECKER = "engineer";

/** Has a fresh conversation check whether earlier findings still hold. This, or a person, is all that resolves one. */
export const recheck: Step = async (context) => {
  const { store, settings } = context;
  const plan = await store.plan();
  const { since } = plan;
  if (!since || (since.touched.length === 0 && settings.scope === "changes")) return {};

  const [runs, ledger, briefing] = await Promise.all([
    store.agentRuns(),
    store.ledger(),
    prepareBriefing(context, settings, plan),
  ]);
  const { findings } = deriveFindings(ledger, plan.level);
  const { headSha } = briefing.tree.commits;
  // What this attempt began before a crash is carried on as it was assigned.
  const begun = runs.flatMap(({ attempt, assignment }) =>
    attempt === store.attempt && assignment.task === "recheck" ? [assignment.findingIds] : [],
  );
  const taken = new Set(begun.flat());
  const due = findings.filter((finding) => awaitsRecheck(finding, headSha) && !taken.has(finding.id));
  const batches = [...begun, ...inBatches(due.map(({ id }) => id))];

  const touched = new Set(since.touched);
  const startAgent = await agentStarter(context, BUDGET_SHARE);
  const outcomes = await pLimit(settings.limits.concurrency).map(batches, (findingIds) => {
    const given = findings.filter(({ id }) => findingIds.includes(id));
    return startAgent({
      agent: CHECKER,
      assignment: { task: "recheck", findingIds },
      opening: recheckOpening(
        settings,
        briefing.describeFiles([...given.map(({ path }) => path), ...touched], MAX_DIFF_TOKENS),
        CHECKER,
        given,
      ),
      tools: [...briefing.readTools, checkTool(store, briefing.tree, given, touched)],
    });
  });

  const after = deriveFindings(await store.ledger(), plan.level).findings;
  const asked = new Set(batches.flat());
  const unanswered = after.filter(({ id, past }) => asked.has(id) && past?.check?.headSha !== headSha).length;
  if (unanswered === 0) return {};
  const cause = outcomes.find((outcome) => outcome.status === "failed")?.message ?? "";
  return {
    note: `${plural(unanswered, "earlier finding")} could not be checked again, and so not resolved. ${cause}`.trim(),
  };
};
