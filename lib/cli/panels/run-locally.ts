import { allowanceOf, modelFromEnvironment, withPriceOf } from "@/lib/cli/allowance";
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
export interface PanelSource {
  checkout: Checkout | null;
  title?: string;
  description?: string;
  close?(): Promise<void>;
}

export interface PanelResult<Report extends PanelReport> {
  report: Report;
  spend: ReviewSpend;
}

/** Runs a panel in this process, and closes its source. */
export async function runPanelLocally<Report extends PanelReport>(
  { checkout, title = "", description = "", close }: PanelSource,
  options: SpendOptions & MemoryHooks & { signal: AbortSignal },
  run: (context: BraintrustContext) => Promise<Report>,
): Promise<PanelResult<Report>> {
  try {
    const model = modelFromEnvironment();
    const settings = runSettingsSchema.parse({
      level: DEFAULT_LEVEL,
      title,
      description,
      ...(await allowanceOf(options, model)),
    });
    const store = new MemoryStore(options);
    const report = await run({
      store,
      settings,
      checkout,
      node: "panel",
      signal: options.signal,
      modelFor: () => model,
      async modelOf(choice) {
        const chosen = await modelFromEnvironment(choice.model);
        const { models } = await withPriceOf(chosen, settings.prices, options);
        settings.prices = { ...settings.prices, models: { ...settings.prices.models, ...models } };
        return chosen;
      },
    });
    return { report, spend: reviewSpend(await store.agentRuns(), settings.prices) };
  } finally {
    await close?.();
  }
}

/** The repository as it is now, uncommitted work included. */
export async function openRepository(repoDir: string | undefined): Promise<PanelSource> {
  return repoDir === undefined ? { checkout: null } : openLocalCheckout({ repoDir, base: "HEAD" });
}

export function panelResultJson({ report, spend }: PanelResult<PanelReport>): Record<string, unknown> {
  return { ...panelJson(report), usage: usageJson(spend) };
}

export function printPanelResult(result: PanelResult<PanelReport>, format: "text" | "json", text: string): void {
  const { inputTokens, outputTokens, cost } = result.spend;
  const spent = `Spent ${plural(inputTokens + outputTokens, "token")}, cost ${formatCost(cost)}.`;
  process.stdout.write(
    `${format === "json" ? JSON.stringify(panelResultJson(result), null, 2) : `${text}\n\n${spent}`}\n`,
  );
}
