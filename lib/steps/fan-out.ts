import pLimit from "p-limit";
import { slicesReadBy } from "@/lib/review/coverage";
import type { Dispatch } from "@/lib/review/dispatch";
import { subtractSlices } from "@/lib/review/slices";
import { prepareReviewers, groupsInScope, reviewSlices, type ReviewerContext, type Reading } from "./review-slices";
import type { Step } from "./step";

export const fanOut: Step = async (context) => {
  const shared = await prepareReviewers(context);
  const { dispatches } = context.settings;
  if (dispatches.length > 0) return { note: await runDispatches(shared, dispatches) };
  await runOwnReviewers(shared);
  return {};
};

/** Gives every group of files to every reviewer, riskiest first. A retry gives each only what it still owes. */
async function runOwnReviewers(shared: ReviewerContext): Promise<void> {
  const { store, plan, settings } = shared;
  const earlierRuns = (await store.agentRuns()).filter(({ attempt }) => attempt < store.attempt);
  const readers = plan.reviewers
    .filter((role) => settings.onlyReviewer === null || role === settings.onlyReviewer)
    .map((role) => ({ role, read: slicesReadBy(role, plan, earlierRuns) }));

  const limit = pLimit(Math.max(1, Math.floor(settings.limits.concurrency / readers.length)));
  await limit.map(plan.groups, async (group) => {
    const owed = readers.map(({ role, read }) => ({ role, slices: subtractSlices(group, read) }));
    const [first, ...others] = owed.filter(({ slices }) => slices.length > 0);
    if (!first) return;
    let firstRun: Promise<unknown> = Promise.resolve();
    await new Promise<unknown>((othersMayStart) => {
      firstRun = reviewSlices(shared, { ...first, onCached: () => othersMayStart(null) });
      firstRun.then(othersMayStart, othersMayStart);
    });
    await Promise.all([firstRun, ...others.map((reading) => reviewSlices(shared, reading))]);
  });
}

/** Coverage does not count these reviewers, so the note is what tells of one that failed. */
async function runDispatches(shared: ReviewerContext, dispatches: Dispatch[]): Promise<string | null> {
  const { settings } = shared;
  const readings = await Promise.all(
    dispatches.map(async (dispatch, index) => {
      const groups = await groupsInScope(shared, dispatch.role, dispatch.paths);
      return groups.map((slices): Reading => ({
        role: dispatch.role,
        slices,
        sent: { ...dispatch, assignment: { task: "dispatch", index, slices } },
      }));
    }),
  );
  const failures = await pLimit(settings.limits.concurrency).map(readings.flat(), async (reading) => {
    const cause = await reviewSlices(shared, reading);
    return cause ? [`The added ${reading.role} reviewer did not finish. ${cause}`] : [];
  });
  return [...new Set(failures.flat())].join(" ") || null;
}
