import type { Bench } from "@/bench/bench";
import { runReview } from "@/bench/command-line";
import { mebibytes, median, repeat, seconds, times } from "@/bench/figures";
import { startInstantModel } from "@/bench/instant-model";
import { openRange, type RangeSize } from "@/bench/ranges";
import { judged, type Measure } from "@/bench/row";
import { git } from "@/lib/git/git-process";

export const growth: Measure = {
  title: "Growth from 463 to 7,233 files",
  async *run(bench) {
    const large = await costOf(bench, 7233);
    const small = await costOf(bench, 463);
    const diffRatio = large.diffBytes / small.diffBytes;
    const target = `≤ ${times(diffRatio)}, as the diff's bytes`;
    for (const [name, key, format] of [
      ["wall time", "wallMs", seconds],
      ["peak memory", "peakBytes", mebibytes],
    ] as const) {
      const ratio = large[key] / small[key];
      const result = `${times(ratio)}: ${format(small[key])} to ${format(large[key])}`;
      yield judged(`463 to 7,233 files: ${name}`, target, result, ratio <= diffRatio);
    }
  },
};

async function costOf(bench: Bench, size: RangeSize): Promise<Record<"diffBytes" | "wallMs" | "peakBytes", number>> {
  const range = await openRange(bench, size);
  const model = bench.closeLater(await startInstantModel());
  const runs = await repeat(bench.slowRuns, () => runReview(bench, range, "light", model).finally(model.takePrompts));
  return {
    diffBytes: Buffer.byteLength(await git({ cwd: range.dir }, ["diff", "base...pr"])),
    wallMs: median(runs.map(({ wallMs }) => wallMs)),
    peakBytes: Math.max(...runs.map(({ peakBytes }) => peakBytes)),
  };
}
