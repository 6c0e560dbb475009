import { describeChange } from "@/lib/agents/prompts/describe-change";
import { describeRules } from "@/lib/agents/prompts/describe-rules";
import { hostTools } from "@/lib/agents/tools/host-tools";
import { readTools } from "@/lib/agents/tools/read-tools";
import type { Tool } from "@/lib/agents/tools/tool";
import type { Checkout } from "@/lib/ports/checkout";
import type { Ports } from "@/lib/ports/ports";
import type { ChangedFile } from "@/lib/review/diff";
import type { PassPlan, Slice } from "@/lib/review/plan";
import type { RunSettings } from "@/lib/review/run-settings";
import { loadRules } from "@/lib/rules/load-rules";
import { groupCapacity } from "./pack-groups";

/** What every agent of a pass is told about the change, and can look up. */
export interface Briefing {
  tree: Checkout;
  /** Those that the pass reviews, by path. */
  files: Map<string, ChangedFile>;
  /** The tokens of diff that one request may hold. */
  capacity: number;
  readTools: Tool[];
  /** The rules for these slices, the change's own words, and their diff. The same for every agent. */
  describe(slices: Slice[]): string;
}

/** About a quarter of what a group's diff may take. */
const RULE_CHARACTERS_PER_TOKEN_OF_CAPACITY = 0.8;

export async function prepareBriefing(
  ports: Pick<Ports, "checkout" | "modelFor" | "host">,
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
  const all = changes.map((file) => ({ ...file, skipReason: skipReasons.get(file.path) ?? null }));
  const files = new Map(all.filter(({ skipReason }) => !skipReason).map((file) => [file.path, file]));
  return {
    tree,
    files,
    capacity,
    readTools: [...readTools(tree), ...hostTools(ports.host)],
    describe: (slices) =>
      [
        describeRules(
          rules,
          slices.map(({ path }) => path),
          capacity * RULE_CHARACTERS_PER_TOKEN_OF_CAPACITY,
        ),
        describeChange({ ...settings, files: all }, slices),
      ]
        .filter(Boolean)
        .join("\n\n"),
  };
}
