import { loadRules } from "@/lib/rules/load-rules";
import { noteCutRules } from "./briefing";
import { carryOver } from "./carry-over";
import { comparePasses } from "./compare-passes";
import { planReview } from "./plan-review";
import { readConversation } from "./read-conversation";
import type { Step } from "./step";

/** Checks out the head, brings over what an earlier pass found, and fixes who has to read what. */
export const open: Step = async ({ store, settings, checkout, modelFor, host, earlierPass }) => {
  const [tree, earlier] = await Promise.all([checkout(), earlierPass?.()]);
  const comparison = earlier ? await comparePasses(earlier, tree) : undefined;
  const plan = await planReview(tree, settings, modelFor, comparison);
  const unheard = await readConversation({ store, host, modelFor }, plan);
  await store.openPass(plan, comparison ? await carryOver(comparison.earlier.filings, tree, comparison) : []);
  if (earlier?.walkthrough) await store.saveWalkthrough(earlier.walkthrough);

  const lost =
    comparison && !comparison.earlierTree
      ? ["The commit of the last review is gone, so everything is read again."]
      : [];
  const cut = await noteCutRules({ checkout, modelFor }, plan);
  return { note: [...lost, ...(await loadRules(tree)).problems, ...cut, ...unheard].join(" ") || null };
};
