import pLimit from "p-limit";
import { agentStarter } from "@/lib/agents/start-agent";
import { verifyFix } from "@/lib/replay/verify-fix";
import { deriveFindings } from "@/lib/review/findings";
import { awaitsRecheck } from "@/lib/review/rereview/identity";
import { plural } from "@/lib/util/format";
import { prepareBriefing } from "./briefing";
import type { Step } from "./step";

/** It runs beside the reviewers, who may use the rest. */
const BUDGET_SHARE = 0.1;
/** The finding's own file comes first, and the checker can read the rest. */
const MAX_DIFF_TOKENS = 6_000;

/** Replays the case of each earlier finding that may have been fixed. This, or a person, is all that resolves one. */
export const recheck: Step = async (context) => {
  const { store, settings, signal, openFixReplay } = context;
  const plan = await store.plan();
  const { since } = plan;
  if (!since || !openFixReplay) return {};

  const [ledger, checkout] = await Promise.all([store.ledger(), context.checkout()]);
  // The base branch alone can change the evidence of a fix.
  const authorDidNothing = since.touched.length === 0 && settings.scope === "changes";
  const due = deriveFindings(ledger, plan.level).findings.filter(
    (finding) => awaitsRecheck(finding, checkout.commits.headSha) && (!authorDidNothing || finding.past?.fixOutdated),
  );
  if (due.length === 0) return {};

  const [briefing, start] = await Promise.all([
    prepareBriefing(context, settings, plan),
    agentStarter(context, BUDGET_SHARE),
  ]);
  const touched = new Set(since.touched);
  const verifications = await pLimit(settings.limits.concurrency).map(due, async (finding) => {
    const session = await openFixReplay(finding);
    const change = briefing.describeFiles([finding.path, ...touched], MAX_DIFF_TOKENS);
    const verification = await verifyFix(
      finding,
      { session, checkout, signal },
      { start, settings, change, touched, tools: briefing.readTools },
    );
    await session.end(verification.result);
    if (verification.check) await store.saveCheck(finding.id, verification.check);
    return verification;
  });

  const unanswered = verifications.filter(({ check }) => !check);
  if (unanswered.length === 0) return {};
  return {
    note: `${plural(unanswered.length, "earlier finding")} could not be checked again, and so not resolved. ${unanswered[0]?.result.reason}`,
  };
};
