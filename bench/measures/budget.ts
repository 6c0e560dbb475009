import { z } from "zod";
import { runReview } from "@/bench/command-line";
import { count } from "@/bench/figures";
import { startPanelModel } from "@/bench/panel-model";
import { openRange } from "@/bench/ranges";
import { judged, type Measure } from "@/bench/row";
import { DEFAULT_TOKEN_BUDGET } from "@/lib/review/cost/budget";
import { estimateSchema } from "@/lib/review/cost/estimate";

const spentSchema = z.object({ usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }) });
const plannedSchema = z.object({ estimate: estimateSchema });

export const budget: Measure = {
  title: "Default budget at `light`, 463 files",
  async *run(bench) {
    const range = await openRange(bench, 463);
    const model = await startPanelModel(bench, {});
    const report = async (...flags: string[]): Promise<unknown> =>
      JSON.parse((await runReview(bench, range, "light", model, ...flags)).stdout);
    const { usage } = spentSchema.parse(await report());
    const { high } = plannedSchema.parse(await report("--estimate")).estimate.tokens;
    yield judged(
      budget.title,
      `≤ ${count(DEFAULT_TOKEN_BUDGET)} tokens`,
      `${count(usage.input_tokens + usage.output_tokens)} at one turn each; ${count(high)} estimated at six`,
      high <= DEFAULT_TOKEN_BUDGET,
    );
  },
};
