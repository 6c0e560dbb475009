import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { AppError } from "@/lib/app-error";
import type { SandboxJob, SandboxRun } from "@/lib/ports/sandbox";
import { provideCached } from "./dependency-cache";
import { describeFailure, outputTail } from "./describe-failure";
import { execute, type Execution } from "./execute";
import type { HostView } from "./host-view";
import { addLayer, withInputFolder } from "./input-folder";
import { installKey } from "./install-key";
import { MAX_COLLECTED_MB, MEGABYTE, sandboxLimits } from "./limits";
import { runSetup } from "./run-setup";
import { JOB_SCRIPT, parseCollected } from "./scripts";

export async function runJob(
  { checkout, at, command, setup, files = {}, collect, stage = "Running a command", onLog }: SandboxJob,
  { view, repository }: { view: HostView; repository: string },
  signal: AbortSignal,
): Promise<SandboxRun> {
  signal.throwIfAborted();
  if (command.includes("\0")) throw new AppError("invalid", "A command cannot hold a NUL character.");
  const overlay = Object.entries(files).map(([file, text]) => ({ file: withinTree(file), text }));
  const args = [command, collect === undefined ? "" : withinTree(collect)];
  args.push(...overlay.filter(({ text }) => text === null).map(({ file }) => file));

  const reporter = (stage: string): Execution["onOutput"] => onLog && ((output) => onLog({ stage, output }));

  return withInputFolder(async (input) => {
    if (setup !== null) {
      const archive = `${input}/dependencies.tar`;
      const install = typeof setup === "string" ? { command: setup, files: null } : setup;
      const inputs = await installKey(checkout, install, view);
      const onOutput = reporter("Installing the dependencies");
      const build = (): Promise<void> => runSetup({ checkout, ...install, view, archive, onOutput }, signal);
      await provideCached({ repository, inputs }, archive, build, signal);
    }
    const onOutput = reporter(stage);
    onOutput?.("");
    await addLayer(input, "tree", (folder) => checkout.exportTree(at, folder));
    if (overlay.length > 0) await addLayer(input, "overlay", (folder) => writeOverlay(folder, overlay));

    const chunks: Buffer[] = [];
    const product = { maxBytes: MAX_COLLECTED_MB * MEGABYTE, write: (chunk: Buffer) => chunks.push(chunk) };
    const { started, finished, ...run } = await execute(
      {
        view,
        limits: sandboxLimits(),
        input,
        network: false,
        script: JOB_SCRIPT,
        args,
        variables: {},
        product,
        onOutput,
      },
      signal,
    );
    if (!started) throw new AppError("upstream", `Laying out the tree in the sandbox ${describeFailure(run)}`);
    if (!finished && run.exitCode === 0) {
      throw new AppError("upstream", `The command's files could not be read back.${outputTail(run.output)}`);
    }
    return { ...run, files: parseCollected(Buffer.concat(chunks)) };
  });
}

function withinTree(requested: string): string {
  const normal = path.posix.normalize(requested).replace(/\/$/, "");
  if (/^\.{0,2}(\/|$)|\0/.test(normal)) {
    throw new AppError("invalid", `${JSON.stringify(requested)} is not a path inside the repository.`);
  }
  return normal;
}

/** Into a folder of its own, which holds no symlink to follow. */
async function writeOverlay(folder: string, overlay: { file: string; text: string | null }[]): Promise<void> {
  for (const { file, text } of overlay) {
    if (text === null) continue;
    if (overlay.some((other) => other.text !== null && other.file.startsWith(`${file}/`))) {
      throw new AppError("invalid", `${file} cannot be both a file and a folder.`);
    }
    await mkdir(path.dirname(`${folder}/${file}`), { recursive: true });
    await writeFile(`${folder}/${file}`, text);
  }
}
