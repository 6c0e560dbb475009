import { randomInt } from "node:crypto";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { Command } from "commander";
import { wholeNumber } from "@/lib/cli/options";
import { FEWEST_REVIEWS } from "./plan";
import { markdownReport } from "./report";
import { runChaos } from "./run";

const options = new Command("npm run chaos --")
  .description("Reviews and publishes pull requests while processes die and services fail. See docs/faults.md.")
  .option("--seed <N>", "fixes the plan of faults (default: a random one)", wholeNumber(0, 2 ** 32))
  .option("--reviews <N>", "how many", wholeNumber(FEWEST_REVIEWS, 10_000), 200)
  .option("--json", "print JSON in place of Markdown")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<{ seed?: number; reviews: number; json?: boolean }>();
const { seed = randomInt(1_000_000), reviews } = options;

const interrupted = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interrupted.abort());

console.error(`Seed ${seed}`);
let ended = 0;
const { report, logs } = await runChaos({
  seed,
  reviews,
  signal: interrupted.signal,
  onEnded: () => ++ended % 10 === 0 && console.error(`${ended} of ${reviews} reviews have ended`),
});
if (interrupted.signal.aborted) process.exit(130);

console.log(options.json ? JSON.stringify(report, null, 2) : markdownReport(report));
if (report.violations.length > 0) {
  const folder = mkdtempSync(path.join(tmpdir(), "control-center-chaos-"));
  logs.forEach((log, index) => writeFileSync(path.join(folder, index === 0 ? "web.log" : `worker-${index}.log`), log));
  console.error(`The logs are in ${folder}. The same plan: npm run chaos -- --seed ${seed} --reviews ${reviews}`);
  process.exitCode = 1;
}
