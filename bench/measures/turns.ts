import type { Bench } from "@/bench/bench";
import { runReview } from "@/bench/command-line";
import { median, repeat, seconds } from "@/bench/figures";
import { changedCode, startPanelModel } from "@/bench/panel-model";
import { openRange, type Range } from "@/bench/ranges";
import { judged, type Measure, type Row } from "@/bench/row";
import { timeAskAi } from "@/bench/web/page-timing";
import { rangeRepository } from "@/bench/web/range-repository";
import { openWorkspace } from "@/bench/web/workspace";
import { estimateTokens } from "@/lib/model/estimate-tokens";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import type { ScriptedModel } from "@/lib/sample/model/server";

const TURN_MS = 2_000;
/** The review, the cross-check and the lead. */
const TURNS = 3;
const SLACK_MS = 1_000;
const PRIMED_FROM_TOKENS = 20_000;
const VERDICT = "//button[normalize-space()='Publish to GitHub']";

export const turns: Measure = {
  title: "`balanced`, 2 s a turn, command line",
  run: (bench) =>
    measureTurns(bench, turns.title, (range, model) =>
      repeat(bench.slowRuns, async () => (await runReview(bench, range, "balanced", model)).wallMs),
    ),
};

export const webTurns: Measure = {
  title: "`balanced`, 2 s a turn, web app",
  run: (bench) =>
    measureTurns(bench, webTurns.title, async (range, model) => {
      const workspace = await openWorkspace(bench, model);
      const repository = await rangeRepository(workspace.gitHub, range);
      const page = await workspace.newPage();
      return repeat(bench.slowRuns, async () => {
        const { url } = await workspace.add(await repository.openPull());
        return timeAskAi(page, url, VERDICT);
      }).finally(() => page.close());
    }),
};

async function* measureTurns(
  bench: Bench,
  title: string,
  timeReviews: (range: Range, model: ScriptedModel) => Promise<number[]>,
): AsyncGenerator<Row> {
  for (const size of [6, 45] as const) {
    const range = await openRange(bench, size);
    const model = await startPanelModel(bench, { turnMs: TURN_MS, defect: changedCode(range) });
    const wallMs = median(await timeReviews(range, model));
    if (!model.requests.some((request) => readAgentTurn(request).task === "cross_check")) {
      throw new Error("The review had no cross-check, so it took a turn too few.");
    }
    const isPrimed = model.requests
      .flatMap(({ messages }) => messages)
      .some((each) => "cacheBreakpoint" in each && estimateTokens(each.text) > PRIMED_FROM_TOKENS);
    const allowed = TURNS + Number(isPrimed);
    const limitMs = allowed * TURN_MS + SLACK_MS;
    yield judged(
      `${title}, ${size} files`,
      `≤ ${allowed} turns + 1 s = ${limitMs / 1000} s`,
      seconds(wallMs),
      wallMs <= limitMs,
    );
  }
}
