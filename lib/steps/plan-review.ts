import { changeIdOf } from "@/lib/checks/change-id";
import { buildCohorts } from "@/lib/checks/cohorts/build-cohorts";
import type { Checkout } from "@/lib/ports/checkout";
import type { PassPorts } from "@/lib/ports/ports";
import { estimateSpend } from "@/lib/review/cost/estimate";
import { withListPrices } from "@/lib/review/cost/list-prices";
import { plannedFile } from "@/lib/review/coverage";
import { LEAD, LEVEL_REVIEWERS } from "@/lib/review/levels";
import type { PassPlan, SinceEarlier, Slice } from "@/lib/review/plan";
import type { RunSettings } from "@/lib/review/run-settings";
import { subtractSlices, whole } from "@/lib/review/slices";
import { filteredChanges, loadRules } from "@/lib/rules/load-rules";
import { groupBy } from "@/lib/util/collections";
import { sinceEarlier, type Comparison } from "./compare-passes";
import { groupCapacity, packGroups } from "./pack-groups";

/** Decides who has to read what. It asks no model anything. */
export async function planReview(
  checkout: Checkout,
  settings: RunSettings,
  modelFor: PassPorts["modelFor"],
  comparison?: Comparison,
): Promise<PassPlan> {
  // Listed beside the diff for the cohorts, which can do without it.
  const listing = checkout.listFiles("head").catch(() => null);
  const [files, rules] = await Promise.all([filteredChanges(checkout), loadRules(checkout), listing]);
  const level = (settings.levelWasChosen ? null : rules.level) ?? settings.level;
  const reviewers = settings.hasPanel ? [...LEVEL_REVIEWERS[level]] : [];
  const [lead, models] = await Promise.all([modelFor(LEAD), Promise.all(reviewers.map((role) => modelFor(role)))]);

  const readable = files.filter(({ skipReason }) => skipReason === null);
  const cohorts = await buildCohorts(checkout, readable);
  const since = comparison ? sinceEarlier(comparison, readable, reviewers, settings.scope === "everything") : null;
  const toRead = groupBy(owedByAnyone(readable.map(whole), since), ({ path }) => path);
  const parts = new Map(readable.map((file) => [file.path, { file, slices: toRead.get(file.path) ?? [] }]));
  const groups = packGroups(
    cohorts.map(({ paths }) => paths.flatMap((path) => parts.get(path) ?? [])),
    groupCapacity(...models),
  );
  const work = {
    groupTokens: groups.map(({ tokens }) => tokens),
    reviewerModels: models.map(({ model }) => model.name),
    leadModel: lead.model.name,
  };
  return {
    level,
    reviewers,
    enlisted: [],
    files: files.map(plannedFile),
    cohorts,
    gates: settings.gates.filter((gate) => gate !== "visual" || settings.gatesWereChosen || rules.configuresVisual),
    changeId: await changeIdOf(checkout),
    since,
    groups: groups.map(({ slices }) => slices),
    ruleFiles: [...new Set(rules.rules.map(({ source }) => source))],
    estimate: {
      files: toRead.size,
      skipped: files.length - readable.length,
      groups: groups.length,
      reviewers,
      ...estimateSpend(
        work,
        await withListPrices(
          settings.prices,
          [work.leadModel, ...work.reviewerModels].map((model) => ({ model })),
        ),
      ),
    },
  };
}

function owedByAnyone(everything: Slice[], since: SinceEarlier | null): Slice[] {
  if (!since) return everything;
  const owedByEach = since.readers.flatMap(({ read }) => subtractSlices(everything, read));
  return subtractSlices(everything, subtractSlices(everything, owedByEach));
}
