// The review step of action.yml: turns its inputs into a command line, and the report into outputs and a job summary.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./run.mjs";

const OPTIONS = ["level", "fail-on", "gate", "language", "max-tokens", "max-cost", "selection", "trust"];
const SWITCHES = ["publish", "approve-on-ship"];
const MODEL_VARIABLES = ["OPENAI_API_KEY", "OPENAI_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"];
const CANNOT_RUN = 2;

const variable = (name) => process.env[name]?.trim() ?? "";
const input = (name) => variable(`INPUT_${name.toUpperCase().replaceAll("-", "_")}`);

/** `headline` is our own words. `details` may quote a model or the pull request, so they go in a code block. */
function finish({ exitCode, headline, details = [], outputs }) {
  const block = details.flatMap((text) => text.split(/[\r\n]+/)).map((line) => `    ${line}`);
  appendFileSync(variable("GITHUB_STEP_SUMMARY"), ["### Control Center", "", headline, "", ...block, ""].join("\n"));
  for (const [name, value] of Object.entries(outputs)) appendFileSync(variable("GITHUB_OUTPUT"), `${name}=${value}\n`);
  console.log(exitCode === 0 ? headline : `::error title=Control Center::${headline}`);
  process.exit(exitCode);
}

function notReviewed(why) {
  finish({ exitCode: CANNOT_RUN, headline: `Not reviewed. ${why}`, outputs: { verdict: "incomplete" } });
}

function isOn(name) {
  const value = input(name).toLowerCase();
  if (!["true", "false", ""].includes(value)) notReviewed(`The input ${name} must be true or false.`);
  return value === "true";
}

const number = /^#?(\d+)$/.exec(input("pull-request"))?.[1];
if (!number) notReviewed("The input pull-request must be a number. Only a pull request's event supplies it by itself.");
if (!MODEL_VARIABLES.some(variable)) {
  notReviewed(
    "Both openai-api-key and anthropic-api-key are empty. GitHub gives no Actions secrets to a pull request from a " +
      `fork or from Dependabot: a maintainer can run this workflow by hand for pull request ${number}.`,
  );
}

const args = [
  path.join(ROOT, "dist/node/cli.js"),
  "review",
  `${variable("GITHUB_REPOSITORY")}#${number}`,
  "--format=json",
  ...OPTIONS.filter(input).map((name) => `--${name}=${input(name)}`),
  ...SWITCHES.filter(isOn).map((name) => `--${name}`),
];
// The runner empties its temporary folder after each job, and so leaves no clone on a shared machine.
const folder = mkdtempSync(path.join(variable("RUNNER_TEMP"), "control-center-"));

// Progress quotes the pull request, which the runner must not take for commands. One stream keeps the three in order.
const resume = randomUUID();
console.log(`::stop-commands::${resume}`);
const { status, stdout } = spawnSync(process.execPath, args, {
  cwd: folder,
  env: { ...process.env, CONTROL_CENTER_HOME: path.join(folder, "data") },
  stdio: ["ignore", "pipe", process.stdout],
  encoding: "utf8",
  maxBuffer: Infinity,
});
console.log(`\n::${resume}::`);
if (!stdout) notReviewed("The log of this step says why.");

const report = path.join(folder, "report.json");
writeFileSync(report, stdout);
const { verdict, incomplete, reasons, notes, findings } = JSON.parse(stdout);
const live = findings.filter(({ rank }) => rank !== null);
const exitCode = status ?? CANNOT_RUN;
const failure = exitCode > 1 && !incomplete ? " Publishing failed: the log of this step says why." : "";
finish({
  exitCode,
  headline: `${incomplete ? "The review is incomplete" : `The verdict is ${verdict}`}. Findings: ${live.length}.${failure}`,
  details: [
    ...new Set([
      ...reasons,
      ...notes,
      ...live.map(({ priority, kind, title, file_path, start_line }) => {
        const place = [file_path, start_line].filter(Boolean).join(":");
        return `${priority} ${kind}: ${title}${place && ` (${place})`}`;
      }),
    ]),
  ],
  outputs: { verdict: incomplete ? "incomplete" : verdict, findings: live.length, report },
});
