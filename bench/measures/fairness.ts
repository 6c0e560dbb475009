import assert from "node:assert";
import { expect } from "@playwright/test";
import { count, median, repeat, seconds } from "@/bench/figures";
import { startPanelModel } from "@/bench/panel-model";
import type { Measure } from "@/bench/row";
import { DEFECT, openPulls, reviewAll } from "@/bench/web/pull-batch";
import { startScaledOut } from "@/bench/web/scaled-out";
import { openWorkspace } from "@/bench/web/workspace";

const TURN_MS = 1_000;
const PROVIDER_REQUESTS = 6;
const HUGE = { name: "huge", pulls: 1, files: 2_000, lines: 60 };
const SMALL = { name: "small", files: 3, lines: 20 };
const RUNS = 3;

export const fairness: Measure = {
  title: `A small review while one of ${count(HUGE.files)} files fills the provider`,
  async *run(bench) {
    const app = await startScaledOut(bench, {
      CONTROL_CENTER_PROVIDER_REQUESTS: String(PROVIDER_REQUESTS),
      CONTROL_CENTER_CONCURRENCY: "60",
    });
    try {
      const model = await startPanelModel(bench, { turnMs: TURN_MS, defect: DEFECT });
      const workspace = await openWorkspace(bench, model, app);
      const small = await openPulls(workspace, { ...SMALL, pulls: 2 * RUNS });
      const huge = await openPulls(workspace, HUGE);
      const timeSmall = async (): Promise<number> =>
        median(await repeat(RUNS, () => reviewAll(workspace, small.splice(0, 1))));

      const aloneMs = await timeSmall();
      let hugeMs: number | undefined;
      const [, besideMs] = await Promise.all([
        reviewAll(workspace, huge).then((ms) => (hugeMs = ms)),
        expect
          .poll(() => model.load.mostAtOnce, { timeout: 120_000 })
          .toBe(PROVIDER_REQUESTS)
          .then(timeSmall)
          .finally(() => assert(hugeMs === undefined, "The huge review ended before the small ones.")),
      ]);
      const result = `${seconds(besideMs)} (alone: ${seconds(aloneMs)}; the huge one: ${seconds(hugeMs ?? NaN)})`;
      yield { measure: fairness.title, target: "", result, status: "measured" };
    } finally {
      await app.close();
    }
  },
};
