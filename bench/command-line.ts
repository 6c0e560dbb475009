import { cp } from "node:fs/promises";
import path from "node:path";
import type { Level } from "@/lib/review/levels";
import { buildCommandLine } from "@/scripts/build-steps.mjs";
import type { Bench } from "./bench";
import { MODEL_NAME } from "./panel-model";
import type { Range } from "./ranges";
import { runTimed, type TimedRun } from "./timed-process";

/** Laid out as the package is installed. In a checkout the command would first check its bundle against the sources. */
function installCommand(bench: Bench): Promise<string> {
  return bench.once("command line", async () => {
    await buildCommandLine();
    const dir = bench.newFolder();
    for (const part of ["package.json", "bin", "dist/node"]) await cp(part, path.join(dir, part), { recursive: true });
    return path.join(dir, "bin/control-center.mjs");
  });
}

/** An incomplete review throws, so a failure is never timed as a quick success. */
export async function runReview(
  bench: Bench,
  range: Range,
  level: Level,
  model: { baseUrl: string },
  ...flags: string[]
): Promise<TimedRun> {
  const review = [
    "review",
    "--base",
    "base",
    "--head",
    "pr",
    "--level",
    level,
    "--format",
    "json",
    "--fresh",
    ...flags,
  ];
  return runTimed(bench, {
    args: [await installCommand(bench), ...review],
    cwd: range.dir,
    env: { OPENAI_BASE_URL: model.baseUrl, OPENAI_MODEL: MODEL_NAME },
  });
}
