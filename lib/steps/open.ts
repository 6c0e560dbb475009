import { buildCohorts } from "@/lib/checks/cohorts/build-cohorts";
import { LEVEL_REVIEWERS } from "@/lib/review/levels";
import { sizeOf } from "@/lib/review/slices";
import { groupCapacity, packGroups } from "./pack-groups";
import type { Step } from "./step";

/** Checks out the head, and fixes who has to read what. */
export const open: Step = async ({ store, settings, checkout, modelFor }) => {
  const reviewers = [...LEVEL_REVIEWERS[settings.level]];
  const [changes, models] = await Promise.all([
    checkout().then((tree) => tree.changes()),
    Promise.all(reviewers.map((role) => modelFor(role))),
  ]);
  const capacity = groupCapacity(Math.min(...models.map(({ contextTokens }) => contextTokens)));
  const readable = changes.filter(({ skipReason }) => skipReason === null);
  const cohorts = await buildCohorts(await checkout(), readable);
  const byPath = new Map(readable.map((file) => [file.path, file]));
  await store.savePlan({
    reviewers,
    files: changes.map((file) => ({ path: file.path, skipReason: file.skipReason, size: sizeOf(file) })),
    cohorts,
    groups: packGroups(
      cohorts.map(({ paths }) => paths.flatMap((path) => byPath.get(path) ?? [])),
      capacity,
    ),
  });
  return null;
};
