import { runReview } from "@/bench/command-line";
import { percent, sum } from "@/bench/figures";
import { startPanelModel } from "@/bench/panel-model";
import { openRange } from "@/bench/ranges";
import { judged, type Measure } from "@/bench/row";
import { readAgentTurn } from "@/lib/sample/agent-turn";
import type { ScriptedRequest } from "@/lib/sample/model/script";

const MIN_SHARE = 0.6;

export const prefix: Measure = {
  title: "`balanced`, 45 files: reviewers' prompt bytes that repeat a prefix",
  async *run(bench) {
    const range = await openRange(bench, 45);
    const model = await startPanelModel(bench, {});
    await runReview(bench, range, "balanced", model);
    const requests = model.requests.filter((request) => readAgentTurn(request).task === "review");
    const prefixes = requests.map(cachedPrefix);
    const repeats = prefixes.filter((own, index) =>
      prefixes.slice(0, index).some(({ key, text }) => key !== undefined && key === own.key && text === own.text),
    );
    const sent = sum(requests.map(({ body, messages }) => Buffer.byteLength(JSON.stringify([body.tools, messages]))));
    const share = sum(repeats.map(({ text }) => Buffer.byteLength(text))) / sent;
    yield judged(prefix.title, `≥ ${percent(MIN_SHARE)}`, percent(share), share >= MIN_SHARE);
  },
};

/** What a provider can serve from its cache: under one key, the tools and the messages up to the last breakpoint. */
function cachedPrefix({ body, messages }: ScriptedRequest): { key: unknown; text: string } {
  const end = messages.findLastIndex((message) => "cacheBreakpoint" in message && message.cacheBreakpoint) + 1;
  return { key: body.prompt_cache_key, text: end > 0 ? JSON.stringify([body.tools, messages.slice(0, end)]) : "" };
}
