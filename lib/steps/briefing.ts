import { describeChange } from "@/lib/agents/prompts/describe-change";
import { describeRules, fitRules } from "@/lib/agents/prompts/describe-rules";
import { hostTools } from "@/lib/agents/tools/host-tools";
import { readTools } from "@/lib/agents/tools/read-tools";
import type { Tool } from "@/lib/agents/tools/tool";
import type { Checkout } from "@/lib/ports/checkout";
import type { PassPorts } from "@/lib/ports/ports";
import { byPath, type ChangedFile } from "@/lib/review/diff";
import type { Place } from "@/lib/review/finding";
import type { PassPlan, Slice } from "@/lib/review/plan";
import { slicesAround, touchesLines } from "@/lib/review/rereview/delta";
import type { RunSettings } from "@/lib/review/run-settings";
import { sizeOf, whole } from "@/lib/review/slices";
import { loadRules } from "@/lib/rules/load-rules";
import { groupCapacity, slicesThatFit } from "./pack-groups";

/** What every agent of a pass is told about the change, and can look up. */
export interface Briefing {
  tree: Checkout;
  /** Those that the pass reviews, by path. */
  files: Map<string, ChangedFile>;
  readTools: Tool[];
  /** The rules for these slices, the change's own words, and their diff. The same for every agent. */
  describe(slices: Slice[]): string;
  /** The same for as much of these files as fits: after an earlier pass, for what the author did to them since. */
  describeFiles(paths: (string | null)[], maxTokens?: number): string;
  /** The same for as much as fits of the chosen parts of these files' diffs, however often they were reviewed. */
  describeParts(paths: string[], slicesOf: (file: ChangedFile) => Slice[], maxTokens?: number): string;
  /** Whether an earlier pass read this code, and the author has not changed it since. */
  isSettled(place: Place): boolean;
}

/** About a quarter of what a group's diff may take. */
const RULE_CHARACTERS_PER_TOKEN_OF_CAPACITY = 0.8;

/** Says which rules are too long to be given whole to the reviewers of some group. */
export async function noteCutRules(ports: Pick<PassPorts, "checkout" | "modelFor">, plan: PassPlan): Promise<string[]> {
  const { rules } = await loadRules(await ports.checkout());
  const models = await Promise.all(plan.reviewers.map((role) => ports.modelFor(role)));
  const room = groupCapacity(...models) * RULE_CHARACTERS_PER_TOKEN_OF_CAPACITY;
  const given = plan.groups.flatMap((slices) =>
    fitRules(
      rules,
      slices.map(({ path }) => path),
      room,
    ),
  );
  const cut = [...new Set(given.filter(({ isCut }) => isCut).map(({ source }) => source))];
  return cut.length > 0 ? [`The rules are too long, so reviewers were given only the start of ${cut.join(", ")}.`] : [];
}

export async function prepareBriefing(
  ports: Pick<PassPorts, "checkout" | "modelFor" | "host">,
  settings: RunSettings,
  plan: PassPlan,
): Promise<Briefing> {
  const tree = await ports.checkout();
  const [changes, { rules }, models] = await Promise.all([
    tree.changes(),
    loadRules(tree),
    Promise.all(plan.reviewers.map((role) => ports.modelFor(role))),
  ]);
  const capacity = groupCapacity(...models);
  const skipReasons = new Map(plan.files.map(({ path, skipReason }) => [path, skipReason]));
  const all = byPath(changes.map((file) => ({ ...file, skipReason: skipReasons.get(file.path) ?? null })));
  const files = byPath([...all.values()].filter(({ skipReason }) => !skipReason));
  const deltas = new Map(plan.since?.deltas.map((delta) => [delta.path, delta]));
  const settled = new Set(plan.since?.settledPaths);

  const describe = (slices: Slice[]): string => {
    const governing = describeRules(
      rules,
      slices.map(({ path }) => path),
      capacity * RULE_CHARACTERS_PER_TOKEN_OF_CAPACITY,
    );
    return [governing, describeChange({ ...settings, files: all, deltas }, slices)].filter(Boolean).join("\n\n");
  };
  const worthShowing = (file: ChangedFile): Slice[] => {
    if (!settled.has(file.path)) return [whole(file)];
    const delta = deltas.get(file.path);
    return delta ? slicesAround(delta, sizeOf(file)) : [];
  };
  const describeFitting = (
    paths: (string | null)[],
    slicesOf: (file: ChangedFile) => Slice[],
    maxTokens: number = capacity,
  ): string => {
    const parts = [...new Set(paths)]
      .flatMap((path) => files.get(path ?? "") ?? [])
      .map((file) => ({ file, slices: slicesOf(file) }));
    return describe(slicesThatFit(parts, Math.min(maxTokens, capacity)));
  };

  return {
    tree,
    files,
    readTools: [...readTools(tree), ...hostTools(ports.host)],
    describe,
    describeFiles: (paths, maxTokens) => describeFitting(paths, worthShowing, maxTokens),
    describeParts: describeFitting,
    isSettled({ path, lines }) {
      if (!plan.since || path === null) return false;
      const file = files.get(path);
      const delta = deltas.get(path);
      if (!file) return !skipReasons.has(path);
      return settled.has(path) && (!delta || (lines !== null && !touchesLines(delta, file, lines)));
    },
  };
}
