import pLimit from "p-limit";
import { crossCheckOpening } from "@/lib/agents/prompts/openings";
import { agentStarter } from "@/lib/agents/start-agent";
import { opinionTools } from "@/lib/agents/tools/finding-tools";
import type { AgentRunRecord } from "@/lib/ports/store";
import { assignChecks, needsCheck, type CheckAssignment } from "@/lib/review/assign-checks";
import { findTwins, openFilings, planMerges } from "@/lib/review/duplicates";
import type { Finding } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import type { ReviewerRole } from "@/lib/review/levels";
import { prepareBriefing } from "./briefing";
import type { Step } from "./step";

/**
 * Merges what several reviewers filed alike, then has a peer try to refute each of the rest. One defect in different
 * words is checked in each: only the lead, who comes next, can tell it from two defects on one line.
 */
export const crossCheck: Step = async (context) => {
  const { store, settings } = context;
  const [plan, runs, filed] = await Promise.all([store.plan(), store.agentRuns(), store.ledger()]);
  const open = openFilings(filed);
  const merges = planMerges(open, findTwins(open));
  await store.merge(merges);

  const ledger = merges.length > 0 ? await store.ledger() : filed;
  const { findings } = deriveFindings(ledger, plan.level);
  const checks = checksToRun(
    findings,
    [...new Set([...plan.reviewers, ...plan.enlisted.map(({ role }) => role)])],
    runs,
    store.attempt,
  );
  if (checks.length === 0) return {};

  const [briefing, startAgent] = await Promise.all([prepareBriefing(context, settings, plan), agentStarter(context)]);
  const outcomes = await pLimit(settings.limits.concurrency).map(checks, ({ checker, findingIds }) => {
    const given = findings.filter(({ id }) => findingIds.includes(id));
    return startAgent({
      agent: checker,
      assignment: { task: "cross_check", findingIds },
      opening: crossCheckOpening(settings, briefing.describeFiles(given.map(({ path }) => path)), checker, given),
      tools: [...briefing.readTools, ...opinionTools(store, checker, findingIds)],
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
