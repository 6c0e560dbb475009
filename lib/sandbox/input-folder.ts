import { execFile } from "node:child_process";
import { chmod, mkdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { entriesOf, withTemporaryFolder } from "@/lib/config/folders";
import { homeDir } from "@/lib/config/home";
import { IDENTITY_FILES } from "./bubblewrap";

/** Longer than the longest setup and run that the limits allow. */
const ABANDONED_AFTER_MS = 3 * 24 * 60 * 60 * 1000;

/** The sandbox may run as another user. The folder above keeps everyone else out. */
export const READABLE = 0o644;

export async function sandboxFolder(name: string): Promise<string> {
  const folder = path.join(/* turbopackIgnore: true */ homeDir(), "sandbox", name);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Runs `work` with a temporary folder for one run's input. The sandbox can only read it. */
export async function withInputFolder<T>(work: (input: string) => Promise<T>): Promise<T> {
  await removeAbandonedInputs();
  return withTemporaryFolder(`${await sandboxFolder("runs")}/`, async (input) => {
    await chmod(input, 0o755);
    for (const [name, text] of Object.entries(IDENTITY_FILES)) {
      await writeFile(`${input}/${name}`, text);
      await chmod(`${input}/${name}`, READABLE);
    }
    return work(input);
  });
}

/** Packs what `fill` writes as `NAME.tar`, for a script to unpack. Neither tar nor the clean-up follows a symlink. */
export async function addLayer(
  input: string,
  name: "tree" | "overlay",
  fill: (folder: string) => Promise<void>,
): Promise<void> {
  const folder = `${input}/${name}`;
  await mkdir(folder);
  await fill(folder);
  await promisify(execFile)("tar", ["--force-local", "-cf", `${folder}.tar`, "-C", folder, "."]);
  await chmod(`${folder}.tar`, READABLE);
  await rm(folder, { recursive: true });
}

/** A process that was killed could not remove its own. */
export async function removeAbandonedInputs(): Promise<void> {
  for (const { path: input, stats } of await entriesOf(await sandboxFolder("runs"))) {
    if (Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await rm(input, { recursive: true, force: true });
  }
}
