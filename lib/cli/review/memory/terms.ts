import { readdir } from "node:fs/promises";
import * as briefs from "@/lib/agents/briefs";
import type { LintRun } from "@/lib/checks/sarif/parse-sarif";
import { modelConfigFromEnvironment } from "@/lib/model/from-environment";
import type { Checkout } from "@/lib/ports/checkout";
import type { AgentModel } from "@/lib/ports/ports";
import { LEAD } from "@/lib/review/levels";
import type { RunSettings } from "@/lib/review/run-settings";
import { CONFIG_FILE, loadRules } from "@/lib/rules/load-rules";
import { stableId } from "@/lib/util/stable-id";
import manifest from "@/package.json";

export interface ReviewInputs {
  checkout: Checkout;
  settings: RunSettings;
  modelFor(agent: typeof LEAD): Promise<AgentModel>;
  lintRuns: LintRun[];
}

/**
 * A hash of each thing but the change itself that decides what the reviewers say, by the name that a person knows it by.
 * `--accept` and `--sandbox` are not among them: they bear on the checks, which run afresh each time.
 *
 * @param bundle the folder of the running build, whose files are named after their contents
 */
export async function termsOf(
  { checkout, settings, modelFor, lintRuns }: ReviewInputs,
  bundle: string = import.meta.dirname,
): Promise<Record<string, string>> {
  const [rules, { model, contextTokens }, baseFiles, bundled] = await Promise.all([
    loadRules(checkout),
    modelFor(LEAD),
    checkout.listFiles("base_tip"),
    readdir(bundle),
  ]);
  const configs = baseFiles.filter((path) => CONFIG_FILE.test(path));
  const terms = {
    base: checkout.commits.mergeBaseSha,
    model: [model.name, contextTokens, { ...modelConfigFromEnvironment(process.env), apiKey: null }],
    level: (settings.levelWasChosen ? null : rules.level) ?? settings.level,
    rules: [rules.rules, await Promise.all(configs.map((path) => checkout.contentId(path, "base_tip")))],
    briefs: [{ ...briefs }, settings.briefs],
    gates: [settings.gates, settings.gatesWereChosen],
    "SARIF logs": lintRuns,
    language: settings.language.toLowerCase(),
    limits: { ...settings.limits, concurrency: null },
    version: [manifest.version, bundled.sort()],
  };
  return Object.fromEntries(Object.entries(terms).map(([name, value]) => [name, stableId(JSON.stringify(value))]));
}
