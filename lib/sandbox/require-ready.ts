import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { RepositoryCommands, Sandbox } from "@/lib/ports/sandbox";
import { describeFailure, HOW_TO_ADD_A_TOOL } from "./describe-failure";

/** The variables that a plain command sets, and its program. */
const PROGRAM = /^((?:\w+=(?:"[^"]*"|[^\s"'`;&|()]*) )*)([\w./-]+)(?: |$)/;

type Testable = RepositoryCommands & { test: string; suite: string };

/** Throws an `AppError` that says where to set the test command, if there is none. It runs nothing. */
export async function requireTestCommand(sandbox: Sandbox, checkout: Checkout): Promise<Testable> {
  const { test, suite, ...rest } = await sandbox.commands(checkout);
  if (test && suite) return { ...rest, test, suite };
  throw new AppError(
    "not_configured",
    "This repository has no test command, and its files show none for Node, Python or Go. An admin sets one in " +
      "Settings → Repositories, or set `test` in its .control-center.yml.",
  );
}

/**
 * For before a model is paid. Throws an `AppError` that says what is missing: the test command, a `setup` that works,
 * or the program that runs the tests. The dependencies are in the cache afterwards.
 */
export async function requireReady(sandbox: Sandbox, checkout: Checkout, signal: AbortSignal): Promise<Testable> {
  const commands = await requireTestCommand(sandbox, checkout);
  const [, variables = "", program = "sh"] = PROGRAM.exec(commands.test) ?? [];
  const command = `${variables}sh -c 'command -v ${program}'`;
  const run = await sandbox.run(
    { checkout, at: "head", setup: commands.setup, command, stage: "Looking for the test runner" },
    signal,
  );
  if (run.limit) throw new AppError("upstream", `Looking for ${program} ${describeFailure(run)}`);
  if (run.exitCode === 0) return commands;
  const remedy = program.includes("/") ? "The setup command has to install it." : HOW_TO_ADD_A_TOOL;
  throw new AppError("not_configured", `The test command needs ${program}, which is not in the sandbox. ${remedy}`);
}
