import { join } from "node:path";
import { createInterface } from "node:readline";
import colors from "picocolors";
import { AppError, messageOf } from "@/lib/app-error";
import { editWorkTree } from "@/lib/git/edit-work-tree";
import { currentBranch, findRepository, headCommit, type UserRepository } from "@/lib/git/user-repository";
import type { Checkout } from "@/lib/ports/checkout";
import { FIX_LABEL_WORDS, type Fix } from "@/lib/review/fix";
import { plain, plainLine } from "@/lib/review/report/plain";
import { stableId } from "@/lib/util/stable-id";
import { writeArtifact } from "./axis-inputs";
import { localFolder, prune, writeWhole } from "./memory/memory-file";
import { say } from "./progress";
import type { Subject } from "./subject";

const { bold, green, red } = colors;
const READING_WORDS = {
  accepted: "A second agent accepts it",
  objected: "A second agent objects",
  unread: "No second agent read it",
};

/** Where the reviewed change is checked out. */
export interface WorkTree {
  repository: UserRepository;
  root: string;
  branch: string | null;
}

export interface OfferOptions {
  yes?: boolean;
  artifacts?: string;
}

/** Null for a commit or a pull request that is not checked out in the repository. */
export async function workTreeOf(
  { local, checkout }: Subject,
  { repo = ".", head }: { repo?: string; head?: string },
): Promise<WorkTree | null> {
  const repository = local?.repository ?? (await findRepository(repo).catch(() => null));
  if (!repository?.workTree) return null;
  const isCheckedOut = (local && head === undefined) || (await headCommit(repository)) === checkout.commits.headSha;
  return isCheckedOut ? { repository, root: repository.workTree, branch: await currentBranch(repository) } : null;
}

/** Shows each patch, and applies it or saves it. */
export async function offerFixes(
  fixes: Fix[],
  checkout: Checkout,
  workTree: WorkTree | null,
  options: OfferOptions,
  signal: AbortSignal,
): Promise<void> {
  /** Gives why it was not applied, or null once it is. */
  async function apply(fix: Fix): Promise<string | null> {
    if (!workTree) return "The reviewed commit is not the one that is checked out here.";
    if (options.yes) {
      if (fix.label === "tests_fail") return "Its tests fail.";
      if (fix.reading.outcome === "objected") return "The second agent objects to it.";
    } else if (!process.stdin.isTTY || !process.stderr.isTTY) return "There is no terminal to ask at, and no --yes.";
    else if (!(await confirm("Apply it to the work tree? [y/N] ", signal))) return "You declined it.";
    signal.throwIfAborted();
    if ((await currentBranch(workTree.repository)) !== workTree.branch) return "Another branch is checked out by now.";
    try {
      const merged = await editWorkTree(workTree.root, checkout, fix.edits);
      const caveat = merged.length > 0 ? ` Its label does not cover the other edits to ${merged.join(", ")}.` : "";
      say(`Applied to the work tree, and not staged.${caveat}`);
      return null;
    } catch (error) {
      if (error instanceof AppError) return error.message;
      throw error;
    }
  }

  for (const [index, fix] of fixes.entries()) {
    process.stderr.write(
      `\n${bold(`Patch ${index + 1} of ${fixes.length}: ${plainLine(fix.title)}`)}\n${fixText(fix)}\n`,
    );
    const obstacle = await apply(fix);
    if (obstacle === null) continue;
    const kept = await save(fix, options).then(
      (file) => `It is saved for \`git apply\` as ${file}`,
      (error: unknown) => `It could not be saved. ${messageOf(error)}`,
    );
    say(`Not applied. ${obstacle} ${kept}`);
  }
}

function fixText({ label, reason, reading, shownPatch }: Fix): string {
  const paint = (line: string): string =>
    line.startsWith("+") ? green(line) : line.startsWith("-") ? red(line) : line;
  return [
    ...plain(shownPatch).trimEnd().split("\n").map(paint),
    `${bold(`${FIX_LABEL_WORDS[label]}.`)} ${plainLine(reason)}`,
    `${READING_WORDS[reading.outcome]}. ${plainLine(reading.text)}`,
  ].join("\n");
}

/** The end of input is a no. The terminal stays in its own mode, so Ctrl-C interrupts as it does anywhere else. */
async function confirm(question: string, signal: AbortSignal): Promise<boolean> {
  if (process.stdin.readableEnded) return false;
  process.stderr.write(question);
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const answer = await new Promise<string>((resolve) => lines.once("line", resolve).once("close", () => resolve("")));
  lines.close();
  signal.throwIfAborted();
  return /^y(es)?$/i.test(answer.trim());
}

async function save({ patch }: Fix, { artifacts }: OfferOptions): Promise<string> {
  const name = `fix-${stableId(patch)}.patch`;
  if (artifacts !== undefined) {
    await writeArtifact(artifacts, name, Buffer.from(patch));
    return join(artifacts, name);
  }
  const file = join(await localFolder(), name);
  await writeWhole(file, patch);
  await prune();
  return file;
}
