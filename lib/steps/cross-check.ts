import pLimit from "p-limit";
import { describeChange } from "@/lib/agents/prompts/describe-change";
import { crossCheckOpening } from "@/lib/agents/prompts/openings";
import { opinionTools } from "@/lib/agents/tools/finding-tools";
import { readTools } from "@/lib/agents/tools/read-tools";
import type { AgentRunRecord } from "@/lib/ports/store";
import type { AgentOutcome } from "@/lib/review/agent-run";
import { assignChecks, needsCheck, type CheckAssignment } from "@/lib/review/assign-checks";
import { findTwins, planMerges } from "@/lib/review/duplicates";
import type { Finding } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import type { ReviewerRole } from "@/lib/review/levels";
import { groupCapacity, packGroups } from "./pack-groups";
import { startAgent } from "./start-agent";
import type { Step, StepContext } from "./step";

/** Merges what several reviewers filed alike, then has a peer try to refute each of the rest. */
export const crossCheck: Step = async (context) => {
  const { store, settings } = context;
  const open = (await store.ledger()).filings.filter(({ state }) => state === "open");
  await store.merge(planMerges(open, findTwins(open)));

  const [plan, runs, ledger] = await Promise.all([store.plan(), store.agentRuns(), store.ledger()]);
  const { findings } = deriveFindings(ledger, settings.level);
  // What this attempt began before a crash is carried on as it was assigned, and what an earlier one finished stands.
  const begun = checksAmong(
    runs.filter(({ attempt }) => attempt === store.attempt),
    plan.reviewers,
  );
  const finished = checksAmong(
    runs.filter(({ outcome }) => outcome?.status === "finished"),
    plan.reviewers,
  );
  const taken = new Set([...begun, ...finished].flatMap(({ findingIds }) => findingIds));
  const working = plan.reviewers.filter((role) =>
    runs.some(({ agent, outcome }) => agent === role && outcome?.status === "finished"),
  );
  const fresh = assignChecks(
    findings.filter((finding) => needsCheck(finding) && !taken.has(finding.id)),
    working,
  );

  const outcomes = await pLimit(settings.limits.concurrency).map([...begun, ...fresh], (assignment) =>
    check(context, assignment, findings),
  );
  const failure = outcomes.find((outcome) => outcome.status === "failed");
  return failure ? `A cross-check did not finish, so some findings stay unconfirmed. ${failure.message}` : null;
};

function checksAmong(runs: AgentRunRecord[], reviewers: ReviewerRole[]): CheckAssignment[] {
  return runs.flatMap(({ agent, assignment }) => {
    const checker = reviewers.find((role) => role === agent);
    return checker && assignment.task === "cross_check" ? { checker, findingIds: assignment.findingIds } : [];
  });
}

async function check(
  context: StepContext,
  { checker, findingIds }: CheckAssignment,
  all: Finding[],
): Promise<AgentOutcome> {
  const tree = await context.checkout();
  const files = await tree.changes();
  const findings = all.filter(({ id }) => findingIds.includes(id));
  const concerned = files.filter(
    ({ path, skipReason }) => !skipReason && findings.some((finding) => finding.path === path),
  );
  const [slices = []] = packGroups([concerned], groupCapacity((await context.modelFor(checker)).contextTokens));
  return startAgent(context, {
    agent: checker,
    assignment: { task: "cross_check", findingIds },
    opening: crossCheckOpening(describeChange({ ...context.settings, files }, slices), checker, findings),
    tools: [...readTools(tree), ...opinionTools(context.store, checker, findingIds)],
  });
}
