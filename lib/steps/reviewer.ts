import pLimit from "p-limit";
import { AGENT_BRIEFS } from "@/lib/agents/briefs";
import { slicesReadIn } from "@/lib/review/coverage";
import { scopeOf } from "@/lib/review/dispatch";
import { subtractSlices } from "@/lib/review/slices";
import { plural } from "@/lib/util/format";
import { promptOf } from "./prompt-of";
import { prepareReviewers, groupsInScope, reviewSlices } from "./review-slices";
import type { Step } from "./step";

/** One agent reads the files that match. Coverage counts it, and a retry gives it only what it still owes. */
export const reviewer: Step = async (context) => {
  const { node, step, store, settings } = context;
  const { agent: role = "engineer", paths: globs = [] } = step;
  const [shared, prompt, runs] = await Promise.all([prepareReviewers(context), promptOf(context), store.agentRuns()]);
  const paths = [...shared.briefing.files.keys()].filter(scopeOf({ paths: globs }));
  if (paths.length === 0) return { text: "No changed file is in its scope." };
  await store.enlist({ node, role, paths });

  const read = slicesReadIn(
    node,
    runs.filter(({ attempt }) => attempt < store.attempt),
  );
  const groups = (await groupsInScope(shared, role, globs)).map((slices) => subtractSlices(slices, read));
  const brief = [settings.briefs[role] ?? AGENT_BRIEFS[role], prompt].filter(Boolean).join("\n\n");
  await pLimit(settings.limits.concurrency).map(
    groups.filter(({ length }) => length > 0),
    (slices) =>
      reviewSlices(shared, { role, slices, sent: { paths: globs, brief, assignment: { task: "step", node, slices } } }),
  );
  return { text: `It was given ${plural(paths.length, "file")}.` };
};
