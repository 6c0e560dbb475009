import { median, repeat, seconds } from "@/bench/figures";
import { startPanelModel } from "@/bench/panel-model";
import { judged, type Measure } from "@/bench/row";
import { timeAskAi } from "@/bench/web/page-timing";
import { openWorkspace } from "@/bench/web/workspace";

const MAX_MS = 500;
/** Long enough for the review to be seen under way. */
const TURN_MS = 1_000;
/** Matches only once the worker has started the review. A spinner on the button or a queued pass does not count. */
const UNDER_WAY = "//*[@role='status'][contains(., ' so far')]";

export const askAi: Measure = {
  title: "Ask AI to first visible progress",
  async *run(bench) {
    const workspace = await openWorkspace(bench, await startPanelModel(bench, { turnMs: TURN_MS }));
    const repository = await workspace.gitHub.createRepository({
      owner: "bench",
      name: "small",
      files: { "a.js": "" },
    });
    const page = await workspace.newPage();
    const runs = await repeat(bench.options.runs, async () => {
      const pull = await workspace.add(await repository.openPull({ title: "One line", files: { "a.js": "run();\n" } }));
      const ms = await timeAskAi(page, pull.url, UNDER_WAY);
      await workspace.verdictOf(pull.id);
      return ms;
    }).finally(() => page.close());
    yield judged(askAi.title, `≤ ${seconds(MAX_MS)}`, seconds(median(runs)), median(runs) <= MAX_MS);
  },
};
