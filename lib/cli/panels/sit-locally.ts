import { allowanceOf, modelFromEnvironment } from "@/lib/cli/allowance";
import type { SpendOptions } from "@/lib/cli/spend-options";
import { MemoryStore, type MemoryHooks } from "@/lib/engine/memory-store";
import { openLocalCheckout } from "@/lib/git/local-checkout";
import type { BraintrustContext } from "@/lib/panels/braintrust";
import type { Checkout } from "@/lib/ports/checkout";
import { formatCost } from "@/lib/review/cost/prices";
import { reviewSpend, type ReviewSpend } from "@/lib/review/cost/spend";
import { DEFAULT_LEVEL } from "@/lib/review/levels";
import type { PanelReport } from "@/lib/review/panels/panel";
import { panelJson } from "@/lib/review/panels/panel-json";
import { usageJson } from "@/lib/review/report/json-report";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { plural } from "@/lib/util/format";

/** The code that a panel can read, with its title and description if it is a change. */
export interface Material {
  checkout: Checkout | null;
  title?: string;
  description?: string;
  close?(): Promise<void>;
}

export interface Sitting<Report extends PanelReport> {
  report: Report;
  spend: ReviewSpend;
}

/** Runs a panel in this process, and closes its material. */
export async function sitLocally<Report extends PanelReport>(
  { checkout, title = "", description = "", close }: Material,
  options: SpendOptions & MemoryHooks & { signal: AbortSignal },
  convene: (context: BraintrustContext) => Promise<Report>,
): Promise<Sitting<Report>> {
  try {
    const model = modelFromEnvironment();
    const settings = runSettingsSchema.parse({
      level: DEFAULT_LEVEL,
      title,
      description,
      ...(await allowanceOf(options, model)),
    });
    const store = new MemoryStore(options);
    const report = await convene({
      store,
      settings,
      checkout,
      node: "panel",
      signal: options.signal,
      modelFor: () => model,
      modelOf: (choice) => modelFromEnvironment(choice.model),
    });
    return { report, spend: reviewSpend(await store.agentRuns(), settings.prices) };
  } finally {
    await close?.();
  }
}

/** The repository as it is now, uncommitted work included. */
export async function openRepository(repoDir: string | undefined): Promise<Material> {
  return repoDir === undefined ? { checkout: null } : openLocalCheckout({ repoDir, base: "HEAD" });
}

export function sittingJson({ report, spend }: Sitting<PanelReport>): Record<string, unknown> {
  return { ...panelJson(report), usage: usageJson(spend) };
}

export function printSitting(sitting: Sitting<PanelReport>, format: "text" | "json", text: string): void {
  const { inputTokens, outputTokens, cost } = sitting.spend;
  const spent = `Spent ${plural(inputTokens + outputTokens, "token")}, cost ${formatCost(cost)}.`;
  process.stdout.write(
    `${format === "json" ? JSON.stringify(sittingJson(sitting), null, 2) : `${text}\n\n${spent}`}\n`,
  );
}
