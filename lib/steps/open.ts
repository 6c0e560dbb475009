import { loadRules } from "@/lib/rules/load-rules";
import { planReview } from "./plan-review";
import type { Step } from "./step";

/** Checks out the head, and fixes who has to read what. */
export const open: Step = async ({ store, settings, checkout, modelFor }) => {
  const tree = await checkout();
  await store.savePlan(await planReview(tree, settings, modelFor));
  return (await loadRules(tree)).problems.join(" ") || null;
};
