import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { ChangedFile } from "@/lib/review/diff";
import type { Level } from "@/lib/review/levels";
import { loadOnce } from "@/lib/review/load-once";
import { matchGlobs } from "@/lib/review/path-globs";
import type { RepositoryConfig, VisualConfig } from "./repository-config";
import { governedFolder, parseRuleFile, type Rule } from "./rule-files";

const CONFIG_FILE = /^\.control-center\.ya?ml$/i;
const MENTIONS_VISUAL = /^[^#\n]*\bvisual["']?\s*:/im;
const MAX_RULE_FILES = 100;
const MAX_MISTAKES = 5;

export interface RepositoryRules {
  level: Level | null;
  /** Those that govern a changed file, from the most general to the most specific. */
  rules: Rule[];
  /** Whether the path filters keep a change from the reviewers. */
  filtersOut(file: ChangedFile): boolean;
  /** Installs the dependencies, for the sandbox. */
  setup: string | null;
  /** The repository's own test command. */
  test: string | null;
  visual: VisualConfig | null;
  /** Also true when `visual` is null because a mistake had the file ignored. */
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
  const [changes, { filtersOut }] = await Promise.all([checkout.changes(), loadRules(checkout)]);
  return changes.map((file) =>
    file.skipReason === null && filtersOut(file) ? { ...file, skipReason: "path filter" } : file,
  );
}

async function readRules(checkout: Checkout): Promise<RepositoryRules> {
  const [files, changes] = await Promise.all([checkout.listFiles("base_tip"), checkout.changes()]);
  const problems: string[] = [];
  const read = (file: string): Promise<string | null> =>
    checkout.readFile(file, "base_tip").catch((error: unknown) => {
      if (!(error instanceof AppError)) throw error;
      problems.push(`${file} was ignored. ${error.message}`);
      return null;
    });

  const sources = files.filter((file) => {
    const folder = governedFolder(file);
    return folder !== null && changes.some(({ path }) => path.startsWith(folder));
  });
  sources.sort((a, b) => (governedFolder(a)?.length ?? 0) - (governedFolder(b)?.length ?? 0));
  if (sources.length > MAX_RULE_FILES)
    problems.push(`Only ${MAX_RULE_FILES} of the ${sources.length} rule files were read.`);
  const fromFiles = await Promise.all(
    sources.slice(0, MAX_RULE_FILES).map(async (file) => parseRuleFile(file, (await read(file)) ?? "")),
  );

  const configFile = files.find((file) => CONFIG_FILE.test(file));
  const configText = configFile ? await read(configFile) : null;
  const config = configFile ? await parseConfig(configFile, configText, problems) : null;
  const fromConfig = (config?.instructions ?? []).map(({ paths, text }): Rule => ({
    source: configFile ?? "",
    scope: paths.join(", ") || "every file",
    appliesTo: matchGlobs(paths.length > 0 ? paths : ["**"]),
    text,
  }));

  const rules = [...fromFiles.filter((rule) => rule !== null).filter(saysSomethingNew), ...fromConfig];
  return {
    level: config?.level ?? null,
    rules: rules.filter(({ appliesTo }) => changes.some(({ path }) => appliesTo(path))),
    filtersOut: pathFilter(config?.paths ?? { include: [], exclude: [] }),
    setup: config?.setup ?? null,
    test: config?.test ?? null,
    visual: config?.visual ?? null,
    configuresVisual: config ? config.visual !== undefined : MENTIONS_VISUAL.test(configText ?? ""),
    problems,
  };
}

/** A file with a mistake is ignored whole: that reviews more, never less, and lets the change that mends it be reviewed. */
async function parseConfig(file: string, text: string | null, problems: string[]): Promise<RepositoryConfig | null> {
  if (text === null) return null;
  // Most repositories have no such file, and need not wait for a YAML parser to load.
  const parsed = (await import("./repository-config")).parseRepositoryConfig(text.replaceAll("\r", "\n"));
  if (!parsed.mistakes) return parsed.value;
  problems.push(`${file} on the base branch was ignored: ${parsed.mistakes.slice(0, MAX_MISTAKES).join("; ")}.`);
  return null;
}

/** `CLAUDE.md` is often a copy of `AGENTS.md`, a symlink to it, or the one line `@AGENTS.md`. */
function saysSomethingNew(rule: Rule, index: number, all: Rule[]): boolean {
  const pointsAtRules = /^\S+$/.test(rule.text) && governedFolder(rule.text.replace(/^@/, "")) !== null;
  return !pointsAtRules && all.findIndex(({ text, scope }) => text === rule.text && scope === rule.scope) === index;
}

/** Moving a file into a filtered folder does not hide it. */
function pathFilter({ include, exclude }: RepositoryConfig["paths"]): RepositoryRules["filtersOut"] {
  const included = matchGlobs(include);
  const excluded = matchGlobs(exclude);
  const isOut = (path: string): boolean => excluded(path) || (include.length > 0 && !included(path));
  return ({ path, previousPath }) => isOut(path) && isOut(previousPath ?? path);
}
