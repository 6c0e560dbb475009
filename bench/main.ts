import { Command } from "commander";
import { messageOf } from "@/lib/app-error";
import { wholeNumber } from "@/lib/cli/options";
import { cleanEnvironment } from "@/lib/config/testing/clean-environment";
import { Bench, Skipped, type BenchOptions } from "./bench";
import { MEASURES } from "./measures";
import { describeMachine, markdownReport } from "./report";
import type { Row } from "./row";

const NAMES = Object.keys(MEASURES);

const program = new Command("npm run bench --")
  .description("Measures Control Center against its speed targets. See docs/performance.md.")
  .argument("[NAME...]", `any of ${NAMES.join(", ")} (default: all)`)
  .option("--clones <DIR>", "a folder with clones of honojs/hono and sveltejs/svelte")
  .option("--peer <PATH>", "the folder where open-code-review was installed, or its bin/ocr.js")
  .option("--runs <N>", "timed runs of each measure", wholeNumber(1, 99), 5)
  .option("--json", "print JSON in place of Markdown")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const { json, ...options } = program.opts<BenchOptions & { json?: boolean }>();
const chosen = program.args.map((name) => name.toLowerCase());
const unknown = chosen.find((name) => !NAMES.includes(name));
if (unknown !== undefined) program.error(`There is no measure "${unknown}". Use any of ${NAMES.join(", ")}.`);

cleanEnvironment(process.env);
const bench = new Bench(options);
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => bench.close().finally(() => process.exit(130)));

const machine = await describeMachine();
const rows: Row[] = [];
try {
  for (const [name, { title, run }] of Object.entries(MEASURES)) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    console.error(`Measuring ${name}…`);
    try {
      for await (const row of run(bench)) rows.push(row);
    } catch (error) {
      const status = error instanceof Skipped ? "skipped" : "failed";
      console.error(status === "skipped" ? messageOf(error) : error);
      rows.push({ measure: title, target: "", result: messageOf(error).split("\n")[0] ?? "", status });
    }
  }
} finally {
  await bench.close();
}

const report = { machine, runs: options.runs, rows };
console.log(json ? JSON.stringify(report, null, 2) : markdownReport(report));
process.exitCode = rows.some(({ status }) => status === "failed") ? 2 : 0;
