import { runReview } from "@/bench/command-line";
import { mebibytes, percent, repeat, seconds, times } from "@/bench/figures";
import { startInstantModel } from "@/bench/instant-model";
import { findPeer, HOW_TO_GET_PEER } from "@/bench/peer";
import { openRange } from "@/bench/ranges";
import { judged, type Measure } from "@/bench/row";
import { shownShare } from "@/bench/shown-share";
import { peakOf, wallOf } from "@/bench/timed-process";

const MAX_BYTES = 250 * 2 ** 20;
const TARGETS = [
  { size: 6, maxRatio: 2 },
  { size: 45, maxRatio: 1 },
  { size: 463, maxRatio: 0.6 },
] as const;

export const overhead: Measure = {
  title: "Command line at `light`, against open-code-review",
  async *run(bench) {
    const peer = findPeer(bench);
    const model = bench.closeLater(await startInstantModel());
    for (const { size, maxRatio } of TARGETS) {
      const range = await openRange(bench, size);
      // The untimed first run of each warms the file cache, and tells what reaches the model.
      await runReview(bench, range, "light", model);
      const shown = shownShare(range.files, model.takePrompts());
      await peer?.review(range, model);
      const peerShown = shownShare(range.files, model.takePrompts());

      const pairs = await repeat(bench.options.runs, async () => {
        const pair = { own: await runReview(bench, range, "light", model), other: await peer?.review(range, model) };
        model.takePrompts();
        return pair;
      });
      const [ours, theirs] = [pairs.map(({ own }) => own), pairs.flatMap(({ other }) => other ?? [])];

      const label = `\`light\`, ${size} files`;
      const [measure, target] = [`${label}: wall time`, `≤ ${times(maxRatio)} ${peer?.name ?? "open-code-review"}`];
      const ratio = wallOf(ours) / wallOf(theirs);
      const versus = (own: string, other: string): string => (peer ? `${own} (peer: ${other})` : own);
      yield peer
        ? judged(
            measure,
            target,
            `${times(ratio)}: ${versus(seconds(wallOf(ours)), seconds(wallOf(theirs)))}`,
            ratio <= maxRatio,
          )
        : { measure, target, result: `${seconds(wallOf(ours))}, with no peer. ${HOW_TO_GET_PEER}`, status: "skipped" };
      yield judged(
        `${label}: peak memory`,
        `≤ ${mebibytes(MAX_BYTES)}`,
        versus(mebibytes(peakOf(ours)), mebibytes(peakOf(theirs))),
        peakOf(ours) <= MAX_BYTES,
      );
      yield judged(`${label}: reviewable files shown`, "100%", versus(percent(shown), percent(peerShown)), shown === 1);
    }
  },
};
