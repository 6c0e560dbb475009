import pLimit from "p-limit";
import { crossCheckOpening } from "@/lib/agents/prompts/openings";
import { agentStarter } from "@/lib/agents/start-agent";
import { opinionTools } from "@/lib/agents/tools/finding-tools";
import type { AgentRunRecord } from "@/lib/ports/store";
import { assignChecks, needsCheck, type CheckAssignment } from "@/lib/review/assign-checks";
import type { Finding } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import type { ReviewerRole } from "@/lib/review/levels";
import { prepareBriefing } from "./briefing";
import { mergeTwins } from "./consolidate";
import { showEvidence } from "./show-evidence";
import type { Step } from "./step";

/** A checker follows a story that is already told, and each further tool is paid for in every request. */
const CHECKER_READS = ["read_file", "search_code", "find_definition", "find_references"];

/** Has a peer try to refute what only one reviewer filed, and what decides the verdict. */
export const crossCheck: Step = async (context) => {
  const { store, settings } = context;
  // A pipeline need not have a lead before this step.
  const [plan, runs, ledger] = await Promise.all([store.plan(), store.agentRuns(), mergeTwins(store)]);
  const { findings } = deriveFindings(ledger, plan.level);
  const checks = checksToRun(
    findings,
    [...new Set([...plan.reviewers, ...plan.enlisted.map(({ role }) => role)])],
    runs,
    store.attempt,
  );
  if (checks.length === 0) return {};

  const [briefing, startAgent] = await Promise.all([prepareBriefing(context, settings, plan), agentStarter(context)]);
  const outcomes = await pLimit(settings.limits.concurrency).map(checks, async ({ checker, findingIds }) => {
    const given = findings.filter(({ id }) => findingIds.includes(id));
    return startAgent({
      agent: checker,
      assignment: { task: "cross_check", findingIds },
      opening: crossCheckOpening(settings, await showEvidence(briefing, given), checker, given),
      tools: [
        ...briefing.readTools.filter(({ spec }) => CHECKER_READS.includes(spec.name)),
        ...opinionTools(store, checker, given),
      ],
    });
  });
  const failure = outcomes.find((outcome) => outcome.status === "failed");
  return {
    note: failure ? `A cross-check did not finish, so some findings stay unconfirmed. ${failure.message}` : null,
  };
};

/** What this attempt began before a crash is carried on as it was assigned, and what an earlier one finished stands. */
function checksToRun(
  findings: Finding[],
  reviewers: ReviewerRole[],
  runs: AgentRunRecord[],
  attempt: number,
): CheckAssignment[] {
  const checkOf = ({ agent, assignment }: AgentRunRecord): CheckAssignment[] => {
    const checker = reviewers.find((role) => role === agent);
    return checker && assignment.task === "cross_check" ? [{ checker, findingIds: assignment.findingIds }] : [];
  };
  const finished = runs.filter(({ outcome }) => outcome?.status === "finished");
  const begun = runs.filter((run) => run.attempt === attempt).flatMap(checkOf);
  const taken = new Set([...begun, ...finished.flatMap(checkOf)].flatMap(({ findingIds }) => findingIds));
  const unchecked = findings.filter((finding) => needsCheck(finding) && !taken.has(finding.id));
  const failed = new Set(runs.filter(({ outcome }) => outcome?.status === "failed").map(({ agent }) => agent));
  for (const { agent } of finished) failed.delete(agent);
  const working = reviewers.filter((role) => !failed.has(role));
  return [...begun, ...assignChecks(unchecked, working)];
}
