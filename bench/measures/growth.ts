import { runReview } from "@/bench/command-line";
import { mebibytes, repeat, seconds, times } from "@/bench/figures";
import { startInstantModel } from "@/bench/instant-model";
import { openRange, type Range } from "@/bench/ranges";
import { judged, type Measure } from "@/bench/row";
import { peakOf, wallOf, type TimedRun } from "@/bench/timed-process";
import { git } from "@/lib/git/git-process";

const FIGURES = [
  { name: "wall time", figureOf: wallOf, format: seconds },
  { name: "peak memory", figureOf: peakOf, format: mebibytes },
];

export const growth: Measure = {
  title: "463 to 7,233 files",
  async *run(bench) {
    const [small, large] = [await openRange(bench, 463), await openRange(bench, 7233)];
    const model = bench.closeLater(await startInstantModel());
    const review = (range: Range): Promise<TimedRun> =>
      runReview(bench, range, "light", model).finally(model.takePrompts);
    const pairs = await repeat(bench.slowRuns, async () => ({
      small: await review(small),
      large: await review(large),
    }));

    const diffRatio = (await diffBytes(large)) / (await diffBytes(small));
    for (const { name, figureOf, format } of FIGURES) {
      const [from, to] = [figureOf(pairs.map((pair) => pair.small)), figureOf(pairs.map((pair) => pair.large))];
      yield judged(
        `${growth.title}: ${name}`,
        `≤ ${times(diffRatio)}, as the diff's bytes`,
        `${times(to / from)}: ${format(from)} to ${format(to)}`,
        to / from <= diffRatio,
      );
    }
  },
};

async function diffBytes({ dir }: Range): Promise<number> {
  return Buffer.byteLength(await git({ cwd: dir }, ["diff", "base...pr"]));
}
