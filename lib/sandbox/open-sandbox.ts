import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { AppError, messageOf } from "@/lib/app-error";
import type { Sandbox, SavedCommands } from "@/lib/ports/sandbox";
import { commandsOf } from "./commands";
import { execute } from "./execute";
import { hostView, type HostView } from "./host-view";
import { withInputFolder } from "./input-folder";
import { MEGABYTE } from "./limits";
import { runJob } from "./run-job";
import { JOB_SCRIPT } from "./scripts";
import { takeTurn } from "./take-turn";

const PROBE_LIMITS = {
  seconds: 60,
  memoryBytes: 256 * MEGABYTE,
  processes: 1024,
  diskBytes: MEGABYTE,
  outputBytes: MEGABYTE,
};

/** Only success is remembered, so installing bubblewrap needs no restart. */
let works = false;

interface SandboxOptions {
  /** Names the repository: two keys share no dependencies. */
  cacheKey: string;
  saved?: SavedCommands;
}

export async function openSandbox({ cacheKey, saved = { setup: null, test: null } }: SandboxOptions): Promise<Sandbox> {
  if (process.platform !== "linux") {
    throw unavailable("it needs Linux. Run Control Center on a Linux machine, in a virtual one, or under WSL 2.");
  }
  const view = hostView();
  if (!works) await probe(view);
  works = true;
  return {
    commands: (checkout) => commandsOf(checkout, saved),
    run: (job, signal) => takeTurn(() => runJob(job, { view, repository: cacheKey }, signal), signal),
  };
}

async function probe(view: HostView): Promise<void> {
  const { stdout: options } = await promisify(execFile)("bwrap", ["--help"]).catch(() => ({ stdout: "" }));
  if (!options.includes("--disable-userns")) {
    throw unavailable("bubblewrap 0.8 or later is not installed. Install it, as with `apt-get install bubblewrap`.");
  }
  const trial = { script: JOB_SCRIPT, args: ["tar --version && flock --version", ""], variables: {} };
  const product = { maxBytes: 0, write: () => {} };
  const { exitCode, output } = await withInputFolder((input) =>
    execute({ ...trial, view, input, limits: PROBE_LIMITS, network: false, product }, new AbortController().signal),
  ).catch((error: unknown) => ({ exitCode: null, output: messageOf(error) }));
  if (exitCode === 0) return;
  throw unavailable(
    `bubblewrap could not start (${output.trim().split("\n").at(-1)}). It needs user namespaces, which Docker and ` +
      "Ubuntu's AppArmor rules refuse by default, and util-linux. Allow them as docs/sandbox.md says, or run Control " +
      "Center outside the container.",
  );
}

function unavailable(reason: string): AppError {
  return new AppError("not_configured", `There is no sandbox: ${reason}`);
}
