import { describeEarlierPass, describeLearnedRules } from "@/lib/agents/prompts/describe-history";
import { reviewOpening } from "@/lib/agents/prompts/openings";
import { renderSlices } from "@/lib/agents/prompts/render-diff";
import { agentStarter, type StartAgent } from "@/lib/agents/start-agent";
import { addFindingTool, type FilingContext } from "@/lib/agents/tools/add-finding-tool";
import { reviewEnding } from "@/lib/agents/tools/lost-filings";
import { estimateTokens } from "@/lib/model/estimate-tokens";
import type { ModelFault } from "@/lib/ports/model";
import type { FindingStore } from "@/lib/ports/store";
import type { Assignment } from "@/lib/review/agent-run";
import { scopeOf, type Dispatch } from "@/lib/review/dispatch";
import type { Finding } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import type { ReviewerRole } from "@/lib/review/levels";
import type { PassPlan, Slice } from "@/lib/review/plan";
import { halve, whole } from "@/lib/review/slices";
import { stableId } from "@/lib/util/stable-id";
import { prepareBriefing, type Briefing } from "./briefing";
import { groupCapacity, packGroups } from "./pack-groups";
import { keptConversation, type ConversationFor } from "./read-conversation";
import type { StepContext } from "./step";

/** The rest is kept for the cross-check and the lead. */
const BUDGET_SHARE = 0.9;
/** A provider's cache is filled by a finished request. Past this size the saving is worth one turn of waiting. */
const PRIME_CACHE_FROM_TOKENS = 20_000;
/** When this little does not fit, the briefs alone are too much for the model and splitting cannot help. */
const SMALLEST_WORTH_SPLITTING_TOKENS = 1_000;
/** Every other group would fail in the same way. */
const LASTING_FAULTS: ModelFault[] = ["auth", "unknown_model", "quota", "no_tools", "unreachable"];

/** What the reviewers of one step share. */
export interface ReviewerContext extends StepContext {
  plan: PassPlan;
  briefing: Briefing;
  /** As they stood when the step began, so that every reviewer is told the same. */
  earlierFindings: Finding[];
  conversationFor: ConversationFor;
  startAgent: StartAgent;
  /** Reviewers whose model cannot be used. */
  down: Set<ReviewerRole>;
}

export interface Reading {
  role: ReviewerRole;
  slices: Slice[];
  /** Set for a reviewer beside the level's own: one that a person sent, or a step. */
  sent?: Omit<Dispatch, "role"> & { assignment: Extract<Assignment, { task: "dispatch" | "step" }> };
  /** Called once the shared prefix is in the provider's cache, or is too small to wait for. */
  onCached?: () => void;
}

export async function prepareReviewers(context: StepContext): Promise<ReviewerContext> {
  const { store, settings } = context;
  const [plan, startAgent] = await Promise.all([store.plan(), agentStarter(context, BUDGET_SHARE)]);
  const [briefing, earlierFindings, conversationFor] = await Promise.all([
    prepareBriefing(context, settings, plan),
    carriedFindings(store, plan),
    keptConversation(context, plan),
  ]);
  return { ...context, plan, briefing, earlierFindings, conversationFor, startAgent, down: new Set() };
}

async function carriedFindings(store: FindingStore, { since, level }: PassPlan): Promise<Finding[]> {
  return since ? deriveFindings(await store.ledger(), level).findings.filter(({ past }) => past !== null) : [];
}

/** The whole of the files that match, in groups that this reviewer's model can take. */
export async function groupsInScope(
  { plan, briefing, modelFor }: ReviewerContext,
  role: ReviewerRole,
  globs: string[],
): Promise<Slice[][]> {
  const inScope = scopeOf({ paths: globs });
  const cohorts = plan.cohorts.map(({ paths }) =>
    paths
      .filter(inScope)
      .flatMap((path) => briefing.files.get(path) ?? [])
      .map((file) => ({ file, slices: [whole(file)] })),
  );
  return packGroups(cohorts, groupCapacity(await modelFor(role))).map(({ slices }) => slices);
}

/** Has one reviewer read these slices, in halves where its model cannot take them at once. Gives the cause if it left any unread. */
export async function reviewSlices(shared: ReviewerContext, reading: Reading): Promise<string | null> {
  const { role, slices, sent, onCached } = reading;
  if (shared.down.has(role)) return "Its model cannot be used.";
  const { store, plan, briefing, settings } = shared;
  const paths = slices.map(({ path }) => path);
  const conversation = shared.conversationFor(slices);
  const prefix = [
    briefing.describe(slices),
    describeLearnedRules(settings.learnedRules, paths),
    plan.since && describeEarlierPass(plan.since, shared.earlierFindings, paths),
    conversation.text,
  ]
    .filter(Boolean)
    .join("\n\n");
  const filingContext: FilingContext = {
    store,
    checkout: briefing.tree,
    model: (await shared.modelFor(role)).model.name,
    agent: role,
    scope: sent?.paths ?? [],
    learnedRules: settings.learnedRules,
    citable: conversation.citable,
    earlier: { store, findings: () => carriedFindings(store, plan) },
    // A person who sends a reviewer to old code wants to see what it finds there.
    isSettled: (place) => !sent && briefing.isSettled(place),
  };
  const briefs = sent?.brief ? { [role]: sent.brief } : settings.briefs;
  // The engineer's brief leaves much to its peers. A step of a pipeline has none that it can count on.
  const hasPeers = plan.reviewers.includes("architect") && sent?.assignment.task !== "step";
  const isAlone = role === "engineer" && !hasPeers && !(sent?.assignment.task === "dispatch" && sent.brief);

  if (estimateTokens(prefix) <= PRIME_CACHE_FROM_TOKENS) onCached?.();
  const outcome = await shared.startAgent({
    agent: role,
    assignment: sent ? { ...sent.assignment, slices } : { task: "review", slices },
    opening: reviewOpening({ ...settings, briefs }, prefix, role, isAlone),
    tools: [...briefing.readTools, addFindingTool(filingContext)],
    ending: reviewEnding(filingContext),
    cacheKey: stableId(prefix),
    onReply: onCached,
    onFault: (fault) => LASTING_FAULTS.includes(fault) && shared.down.add(role),
  });
  if (outcome.status === "finished") return null;

  const splittable =
    outcome.cause === "too_large" &&
    estimateTokens(renderSlices([...briefing.files.values()], slices)) >= SMALLEST_WORTH_SPLITTING_TOKENS;
  const halves = splittable ? halve(slices) : null;
  if (!halves) return outcome.message;
  const first = await reviewSlices(shared, { ...reading, slices: halves[0] });
  return (await reviewSlices(shared, { ...reading, slices: halves[1] })) ?? first;
}
