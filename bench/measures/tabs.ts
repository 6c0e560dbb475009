import { count, median, repeat, seconds } from "@/bench/figures";
import { judged, type Measure } from "@/bench/row";
import { FILES, FINDINGS, openLargeReview } from "@/bench/web/large-review";
import { timeKey, timeUntilUsable } from "@/bench/web/page-timing";

const MAX_LOAD_MS = 1_000;
const MAX_KEY_MS = 50;
const TRIAGE_KEYS = ["c", "r", "d"];

export const tabs: Measure = {
  title: `${count(FINDINGS)} findings and ${FILES} files`,
  async *run(bench) {
    for (const tab of ["Review", "Files"]) {
      // A review each, since a key does something else on a finding that was triaged before.
      const { workspace, url } = await openLargeReview(bench);
      const page = await workspace.newPage();
      const load = (): Promise<number> => timeUntilUsable(page, `${url}/${tab.toLowerCase()}`);
      // Fills the browser's cache of scripts.
      await load();
      const loadMs = median(await repeat(bench.options.runs, load));
      yield judged(
        `${tab} tab, ${tabs.title}: usable`,
        `≤ ${seconds(MAX_LOAD_MS)}`,
        seconds(loadMs),
        loadMs <= MAX_LOAD_MS,
      );

      if (tab === "Review") {
        // Only the first few are up front, and the keys are timed on the whole list.
        await page.keyboard.press("m");
        await page.getByRole("button", { name: /^More findings/, expanded: true }).waitFor();
      }
      const presses: number[] = [];
      for (let run = 0; run < bench.options.runs; run++) {
        for (const key of TRIAGE_KEYS) presses.push(await timeKey(page, key));
      }
      yield judged(
        `${tab} tab, ${tabs.title}: a triage key`,
        `≤ ${MAX_KEY_MS} ms`,
        `${count(median(presses))} ms (slowest: ${count(Math.max(...presses))} ms)`,
        median(presses) <= MAX_KEY_MS,
      );
      await page.close();
    }
  },
};
