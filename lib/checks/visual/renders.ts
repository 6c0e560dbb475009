import { AppError } from "@/lib/app-error";
import type { CheckContext } from "@/lib/checks/check";
import type { SandboxRun } from "@/lib/ports/sandbox";
import type { Gap } from "@/lib/review/axes/check-report";
import { describeFailure, outputTail } from "@/lib/sandbox/describe-failure";
import { gapOverChange } from "./change-gap";
import type { ImagePair } from "./compare-images";
import { hasRasterName, rasterFormat } from "./raster";

const SIDES = ["base", "head"] as const;

export interface RenderJob {
  command: string;
  collect: string;
}

interface Render {
  images: Map<string, Uint8Array>;
  /** Completes "The render command …". With one, an absent image may only have been left out. */
  problem: string | null;
}

export async function* renderedScreenshots(
  { checkout, sandbox: open, signal }: CheckContext,
  job: RenderJob,
): AsyncGenerator<ImagePair | Gap> {
  const render = async (at: "base" | "head"): Promise<Render> => {
    const sandbox = await open();
    const { setup } = await sandbox.commands(checkout);
    return readRender(await sandbox.run({ ...job, setup, checkout, at }, signal), job.collect);
  };
  let renders: Record<"base" | "head", Render>;
  try {
    // One at a time: a browser that competes for the processor renders less repeatably.
    renders = { base: await render("base"), head: await render("head") };
  } catch (error) {
    if (!(error instanceof AppError) || signal.aborted) throw error;
    yield await gapOverChange(checkout, "render", `No screenshots were compared. ${error.message}`);
    return;
  }

  for (const side of SIDES) {
    const { problem } = renders[side];
    if (problem) yield await gapOverChange(checkout, side, `On the ${side}, the render command ${problem}`);
  }
  const { base, head } = renders;
  for (const path of [...new Set([...base.images.keys(), ...head.images.keys()])].sort()) {
    const before = base.images.get(path) ?? null;
    const after = head.images.get(path) ?? null;
    if ((before || !base.problem) && (after || !head.problem)) yield { source: "render", path, before, after };
  }
}

function readRender(run: SandboxRun, folder: string): Render {
  const named = [...run.files].filter(([path]) => hasRasterName(path));
  const images = new Map(named.filter(([, bytes]) => rasterFormat(bytes)));
  const [impostor] = named.find(([path]) => !images.has(path)) ?? [];
  if (run.exitCode !== 0) return { images, problem: describeFailure(run) };
  if (impostor) return { images, problem: `wrote ${impostor}, which is no image.${outputTail(run.output)}` };
  if (images.size > 0) return { images, problem: null };
  const fix = "Set visual.output in .control-center.yml to the folder that it writes to.";
  return { images, problem: `wrote no image into ${folder}. ${fix}${outputTail(run.output)}` };
}
