import type { Page } from "@playwright/test";
import { count, median, repeat, seconds } from "@/bench/figures";
import { judged, type Measure, type Row } from "@/bench/row";
import { FILES, FINDINGS, openLargeReview } from "@/bench/web/large-review";
import { timeKey, timeUntilUsable } from "@/bench/web/page-timing";

const MAX_LOAD_MS = 1_000;
const MAX_KEY_MS = 50;
const QUIET_MS = 1_500;
/** The bell shows the verdicts of other pull requests. */
const OF_WORKSPACE = "getNotifications";
const TRIAGE_KEYS = ["c", "r", "d"];

export const tabs: Measure = {
  title: `${count(FINDINGS)} findings and ${FILES} files`,
  async *run(bench) {
    for (const tab of ["Review", "Files"]) {
      // A review each, since a key does something else on a finding that was triaged before.
      const { workspace, url, otherUrl } = await openLargeReview(bench);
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
      if (tab === "Review") yield await requestsElsewhere(page, await workspace.newPage(), `${otherUrl}/review`);
      await page.close();
    }
  },
};

/** What a page on another pull request asks for, while keys are pressed on `page`. */
async function requestsElsewhere(page: Page, elsewhere: Page, url: string): Promise<Row> {
  await Promise.all([elsewhere.waitForResponse("**/events*"), elsewhere.goto(url)]);
  await elsewhere.waitForTimeout(QUIET_MS);
  const requests: string[][] = [];
  elsewhere.on("request", (request) => {
    const { pathname } = new URL(request.url());
    if (!pathname.includes("/queries")) return;
    const batch: { name: string }[] = pathname.endsWith("/queries") ? request.postDataJSON() : [{ name: pathname }];
    requests.push(batch.map(({ name }) => name));
  });
  for (const key of TRIAGE_KEYS) {
    await timeKey(page, key);
    await elsewhere.waitForTimeout(QUIET_MS);
  }
  await elsewhere.close();
  const perKey = (all: unknown[]): number => Math.ceil(all.length / TRIAGE_KEYS.length);
  const ofReview = requests.flat().filter((name) => !name.endsWith(OF_WORKSPACE));
  return judged(
    "Requests from a page on another pull request, per triage key",
    "none for a review's data",
    `${perKey(requests)}, with ${perKey(ofReview)} queries for a review's data`,
    ofReview.length === 0,
  );
}
