import { setImmediate } from "node:timers/promises";
import type { Check, CheckContext } from "@/lib/checks/check";
import type { Gap, VisualChange } from "@/lib/review/axes/check-report";
import { loadRules } from "@/lib/rules/load-rules";
import { gapOverChange } from "./change-gap";
import { compareImages, type ImagePair } from "./compare-images";
import { renderedScreenshots } from "./renders";
import { changedSnapshots } from "./snapshots";

const MAX_CHANGES = 500;

export const checkVisual: Check = async (context) => {
  const items: VisualChange[] = [];
  const gaps: Gap[] = [];
  let examined = 0;
  for await (const found of imagesToCompare(context)) {
    // Decoding holds the thread, so other work and a cancellation get their turn between images.
    await setImmediate();
    context.signal.throwIfAborted();
    if ("text" in found) gaps.push(found);
    else if (items.length < MAX_CHANGES) {
      const change = await compareImages(found, context);
      if (change) items.push(change);
      examined++;
    } else {
      const text = `Comparing stopped after ${MAX_CHANGES} changed images. Split the change, or compare the rest yourself.`;
      gaps.push(await gapOverChange(context.checkout, "too many", text));
      break;
    }
  }
  return { examined, items, gaps };
};

async function* imagesToCompare(context: CheckContext): AsyncGenerator<ImagePair | Gap> {
  const { checkout } = context;
  const { visual, configuresVisual } = await loadRules(checkout);
  if (configuresVisual && !visual) {
    const text =
      "The visual settings were not applied, since .control-center.yml on the base branch has a mistake. Mend it there.";
    yield await gapOverChange(checkout, "settings", text);
  }
  yield* changedSnapshots(checkout, visual?.snapshots ?? []);
  if (visual?.render) yield* renderedScreenshots(context, { command: visual.render, collect: visual.output });
}
