import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { ChangedFile, SkipReason } from "@/lib/review/diff";
import type { Level } from "@/lib/review/levels";
import { redact } from "@/lib/secrets/redact";
import { loadOnce } from "@/lib/util/collections";
import { plural } from "@/lib/util/format";
import { matchGlobs, matchScope, type PathTest } from "@/lib/util/path-globs";
import { BaseTree } from "./base-tree";
import type { ParsedConfig, VisualConfig } from "./repository-config";
import { findRuleFiles, scopeOf, type Rule } from "./rule-files";

export const CONFIG_FILE = /^\.control-center\.ya?ml$/i;
const MAX_MISTAKES = 5;
const MAX_PROBLEMS = 10;

export interface RepositoryRules {
  level: Level | null;
  /** Those that govern a changed file, from the most general to the most specific. */
  rules: Rule[];
  /** Why the path filters keep a change from the reviewers, if they do. */
  skipReasonOf(file: ChangedFile): SkipReason | null;
  /** Installs the dependencies. Like `visual.render` it is not redacted, and is for the sandbox alone. */
  setup: string | null;
  /** The repository's own test command, redacted, since models see it and proofs publish it. */
  test: string | null;
  /** Puts the real test command in the place of `test`, for the sandbox alone. */
  runnable(command: string): string;
  visual: VisualConfig | null;
  /** Also true when `visual` is null because of a mistake in it. */
  configuresVisual: boolean;
  /** Mistakes in these files, for the person to see. */
  problems: string[];
}

const loaded = new WeakMap<Checkout, Promise<RepositoryRules>>();

/** Read from the base branch's tip, so that a change cannot set the terms of its own review. */
export function loadRules(checkout: Checkout): Promise<RepositoryRules> {
  return loadOnce(loaded, checkout, () => readRules(checkout));
}

/** The change's files, with the path filters among the reasons to skip one. */
export async function filteredChanges(checkout: Checkout): Promise<ChangedFile[]> {
  const [changes, { skipReasonOf }] = await Promise.all([checkout.changes(), loadRules(checkout)]);
  return changes.map((file) => ({ ...file, skipReason: file.skipReason ?? skipReasonOf(file) }));
}

async function readRules(checkout: Checkout): Promise<RepositoryRules> {
  const [tree, changes] = await Promise.all([BaseTree.of(checkout), checkout.changes()]);
  const changed = changes.map(({ path }) => path);
  const problems: string[] = [];

  const config = await readConfig(tree, problems);
  const fromConfig: Rule[] = [];
  for (const { paths, text } of config?.value.instructions ?? []) {
    const scope = scopeOf("", paths);
    if (changed.some(scope.appliesTo))
      fromConfig.push({ source: config?.file ?? "", text: await redact(text), ...scope });
  }
  const exactTest = config?.value.test ?? null;
  const test = exactTest && (await redact(exactTest));

  const ruleFiles = await findRuleFiles(tree, changed, problems);
  // The parsers load only for a repository that needs them.
  const fromFiles =
    ruleFiles.length > 0
      ? await (await import("./read-rule-files")).readRuleFiles(tree, ruleFiles, changed, problems)
      : [];

  const distinct = [...new Set(problems)];
  const more = distinct.length - MAX_PROBLEMS;
  return {
    level: config?.value.level ?? null,
    rules: [...fromFiles, ...fromConfig],
    skipReasonOf: config ? pathFilter(config) : () => null,
    setup: config?.value.setup ?? null,
    test,
    runnable: (command) => (test && exactTest ? command.replace(test, () => exactTest) : command),
    visual: config?.value.visual ?? null,
    configuresVisual: config?.configuresVisual ?? false,
    problems: [
      ...distinct.slice(0, MAX_PROBLEMS),
      ...(more > 0 ? [`The rule files have ${plural(more, "more problem")}.`] : []),
    ],
  };
}

/** A mistake in the config never stops the review, or the change that fixes it could not be reviewed. */
async function readConfig(tree: BaseTree, problems: string[]): Promise<(ParsedConfig & { file: string }) | null> {
  const [file, ...others] = [...tree.files].filter((path) => CONFIG_FILE.test(path));
  if (!file) return null;
  problems.push(...others.map((other) => `${other} was ignored, since there is also ${file}.`));
  try {
    const text = await tree.readExactly(file);
    const config = (await import("./repository-config")).parseRepositoryConfig(text);
    const mistakes = config.mistakes.slice(0, MAX_MISTAKES).join("; ").replace(/\.$/, "");
    if (mistakes) problems.push(`Part of ${file} on the base branch was ignored: ${await redact(mistakes)}.`);
    return { file, ...config };
  } catch (error) {
    if (!(error instanceof AppError) || error.code === "upstream") throw error;
    problems.push(`${file} was ignored. ${error.message}`);
    return null;
  }
}

/**
 * Code that was sent to a model cannot be taken back. So a file that a broken config may mean to exclude is left out,
 * and counts as unread.
 */
function pathFilter({ value: { paths }, perhapsExcluded }: ParsedConfig): RepositoryRules["skipReasonOf"] {
  const [included, excluded, inDoubt] = [
    matchScope(paths.include),
    matchGlobs(paths.exclude),
    matchGlobs(perhapsExcluded),
  ];
  const isOut: PathTest = (path) => excluded(path) || !included(path);
  return ({ path, previousPath }) => {
    // Moving a file into a filtered folder does not hide it.
    const both = [path, previousPath ?? path];
    if (both.every(isOut)) return "path filter";
    return both.every(inDoubt) && !CONFIG_FILE.test(path) ? "mistaken path filter" : null;
  };
}
