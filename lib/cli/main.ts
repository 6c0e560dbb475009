import { resolve } from "node:path";
import { Command, CommanderError } from "commander";
import { AppError } from "@/lib/app-error";
import manifest from "@/package.json";
import { defineBackupCommands } from "./backup/commands";
import { defineEvalCommand } from "./eval/command";
import { definePanelCommands } from "./panels/commands";
import { defineDismissCommand, defineReviewCommand } from "./review/command";

/** Exit code 1 is kept for a verdict, so that a script never takes a failure to review for a review that failed the PR. */
const CANNOT_RUN = 2;

// The web server changes its working folder, and reads this file later, for git.
if (process.env.NODE_EXTRA_CA_CERTS) process.env.NODE_EXTRA_CA_CERTS = resolve(process.env.NODE_EXTRA_CA_CERTS);

// Each command is imported only when it runs, so that `review` loads nothing of the server.
const program = new Command("control-center")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Run `control-center --help` for the commands and their options.")
  .exitOverride();

program
  .command("start")
  .description("start the database, the web app and the worker, and print a sign-in link (the default)")
  .option("--no-open", "do not open the link in a browser")
  .action(async (options: { open: boolean }) => (await import("./start/start")).start(options));

program
  .command("web")
  .description("run a web server alone; any number share DATABASE_URL and CONTROL_CENTER_SECRET")
  .action(async () => (await import("./start/run-alone")).runWeb());

program
  .command("worker")
  .description("run a worker alone; any number share DATABASE_URL and CONTROL_CENTER_SECRET")
  .action(async () => (await import("./start/run-alone")).runWorker());

program
  .command("login-link")
  .description("print a new sign-in link for the owner")
  .action(async () => (await import("./login-link")).printLoginLink());

defineBackupCommands(program);
defineReviewCommand(program);
defineDismissCommand(program);
definePanelCommands(program);
defineEvalCommand(program);

program
  .command("replay")
  .description(
    "replay a case on the server that CONTROL_CENTER_URL and CONTROL_CENTER_TOKEN name; exits 0 for closed, 1 for next_run, 2 for blocked",
  )
  .argument("<case>", "a JSON file with id, intent, expected_outcome and source_trace_refs")
  .action(async (file: string) => (await import("./replay")).replay(file));

program
  .command("doctor")
  .description(
    "check git, the database, GitHub, the model and the sandbox, and name each fix; exits 1 if one is broken",
  )
  .action(async () => {
    process.exitCode = await (await import("./doctor/doctor")).doctor();
  });

program
  .command("mcp")
  .description(
    "serve MCP over stdio: local reviews, and the server that CONTROL_CENTER_URL and CONTROL_CENTER_TOKEN name",
  )
  .action(async () => (await import("./mcp/serve-stdio")).serveStdio());

// A reader such as `head` may leave early; the exit code still stands.
process.stdout.on("error", () => undefined);

// Commander's own default command would also swallow a misspelt one, and lose its "did you mean".
const args = process.argv.slice(2);
if (args.length === 0 || args[0] === "--no-open") args.unshift("start");

try {
  await program.parseAsync(args, { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : CANNOT_RUN;
  } else {
    console.error(error instanceof AppError ? `control-center: ${error.message}` : error);
    process.exitCode = CANNOT_RUN;
  }
}
