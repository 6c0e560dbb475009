import { posix } from "node:path";
import { z } from "zod";
import { levelSchema } from "@/lib/review/levels";
import { groupBy } from "@/lib/util/collections";
import { parseYaml } from "@/lib/util/parse-yaml";
import { globMistake, globSchema } from "@/lib/util/path-globs";
import { closesItsBrackets, entriesOf, splitGlobs } from "./loose-yaml";

const glob = globSchema
  .refine(closesItsBrackets, "is not a valid glob")
  .refine((text) => !/\\[\w*]/.test(text), "must have / between folders")
  .refine(
    (text) => splitGlobs(text).length === 1 || !/^[^*]*\*.*,|, /.test(text),
    "must be one glob: put several in a list",
  );
const asList = (value: unknown): unknown => (typeof value === "string" ? [value] : (value ?? []));
const globs = z.preprocess(asList, z.array(glob));

const command = z
  .string("must be one shell command, such as `npm ci && npm run build`")
  .trim()
  .min(1, "must not be empty")
  .max(10_000)
  .refine((text) => !text.includes("\0"), "must not hold a NUL character")
  .nullable()
  .default(null);

/** It is emptied before each render, so it cannot be the root. */
const outputFolder = z
  .string()
  .trim()
  .transform((folder) => posix.normalize(folder).replace(/\/$/, ""))
  .refine((folder) => !/^(\.{0,2}(\/|$)|~)|[*\0]/.test(folder), "must be a folder inside the repository");

const visualSchema = z
  .strictObject({ render: command, output: outputFolder.nullish(), snapshots: globs })
  .refine(({ render, output }) => render || !output, { path: ["output"], error: "needs a render command to fill it" })
  .transform(({ output, ...rest }) => ({ ...rest, output: output ?? "screenshots" }));
/** With no `snapshots`, the conventional folders count. */
export type VisualConfig = z.infer<typeof visualSchema>;

const level = z.string().trim().toLowerCase().pipe(levelSchema).nullish();
const instruction = z.strictObject({ paths: globs, text: z.string().trim().min(1) });
const visual = z.preprocess((value) => (value === null ? {} : value), visualSchema.optional()).optional();

const configSchema = z.strictObject({
  level,
  paths: z.preprocess((value) => value ?? {}, z.strictObject({ include: globs, exclude: globs })),
  instructions: z.preprocess((value) => value ?? [], z.array(instruction)),
  setup: command,
  test: command,
  visual,
});
export type RepositoryConfig = z.infer<typeof configSchema>;

function validItems<Item>(item: z.ZodType<Item>, list: unknown): Item[] {
  return Array.isArray(list) ? list.flatMap((each) => item.safeParse(each).data ?? []) : [];
}

/**
 * The settings that still apply when the file has mistakes. Half of `include`, or `exclude` without one of its `!`
 * globs, would skip files that were meant to be reviewed, so each of those applies whole or not at all.
 */
const validPartSchema: z.ZodType<RepositoryConfig> = z.object({
  level: level.catch(null),
  paths: z
    .object({
      include: globs.catch([]),
      exclude: globs.catch(({ value }) => {
        const list = [asList(value)].flat();
        const losesException = list.some((item) => /^!|^$/.test(String(item)) && !glob.safeParse(item).success);
        return losesException ? [] : validItems(glob, list);
      }),
    })
    .catch({ include: [], exclude: [] }),
  instructions: z.preprocess((value) => validItems(instruction, value), z.array(instruction)),
  setup: command.catch(null),
  test: command.catch(null),
  visual: visual.catch(undefined),
});

export interface ParsedConfig {
  /** All that is valid, whatever else is not. */
  value: RepositoryConfig;
  mistakes: string[];
  /** Globs that a file with mistakes seems meant to exclude. */
  perhapsExcluded: string[];
  /** Also true when a mistake leaves `value` without `visual`. */
  configuresVisual: boolean;
}

export function parseRepositoryConfig(text: string): ParsedConfig {
  const { value, mistakes } = parseYaml(text, z.preprocess(withLowerCaseKeys, configSchema));
  if (value) return { value, mistakes: [], perhapsExcluded: [], configuresVisual: value.visual !== undefined };
  return {
    value: validPartSchema.parse(withLowerCaseKeys(readableEntries(text))),
    mistakes,
    perhapsExcluded: wordsUnderExclude(text).filter((word) => globMistake(word) === null),
    configuresVisual: /(?:^|[{,])[ \t]*["']?vi[sual]{2,5}["']?[ \t]*:/im.test(text),
  };
}

/** No key of ours is deeper than an instruction's, and YAML's anchors can make a circle. */
function withLowerCaseKeys(value: unknown): unknown {
  const lower = (item: unknown, depth: number): unknown => {
    if (typeof item !== "object" || item === null || depth === 3) return item;
    if (Array.isArray(item)) return item.map((each) => lower(each, depth + 1));
    const keyOf = (key: string): string => (key.toLowerCase() in item ? key : key.toLowerCase());
    return Object.fromEntries(Object.entries(item).map(([key, each]) => [keyOf(key), lower(each, depth + 1)]));
  };
  return lower(value, 0);
}

/** Where the file as a whole is not YAML, the keys that are YAML by themselves and stand only once. */
function readableEntries(text: string): Record<string, unknown> {
  const read = (yaml: string): Record<string, unknown> | undefined =>
    parseYaml(yaml, z.record(z.string(), z.unknown())).value;
  const entries = [...groupBy(entriesOf(text), ({ key }) => key).values()].filter(({ length }) => length === 1);
  return read(text) ?? Object.fromEntries(entries.flat().flatMap(({ yaml }) => Object.entries(read(yaml) ?? {})));
}

const KEY = /(?:^|(?<=[{,]))[\s-]*["']?([a-z][\w.-]*)["']?[ \t]*[:=]|^[ \t]*(exclude|include)\b/i;
const MEANS_EXCLUDE = /(?:^|[._-])(?:e[xc]|xcl|ignor|skip)/i;

/** Read without YAML, so that it works on a misspelt or misplaced key, an unquoted `*.md` and a wrong indentation alike. */
function wordsUnderExclude(text: string): string[] {
  const words: string[] = [];
  let isUnder = false;
  const entries = entriesOf(text).filter(({ key }) => !["instructions", "setup", "test", "visual"].includes(key));
  for (const line of entries.flatMap(({ yaml }) => yaml.split("\n"))) {
    // What a split leaves: a value, and then two groups and a value for each key.
    for (const [index, part] of line
      .replace(/(?:^|\s)#.*/, "")
      .split(KEY)
      .entries()) {
      if (!part) continue;
      if (index % 3 !== 0) isUnder = MEANS_EXCLUDE.test(part);
      else if (isUnder)
        words.push(
          ...splitGlobs(
            part
              .trim()
              .replace(/^-\s*|^\[/, "")
              .replaceAll("\\", "/"),
          ),
        );
    }
  }
  // A closing bracket may end a list, or belong to the glob.
  return words
    .flatMap((word) => [word, word.replace(/["']?\]$/, ""), word.replace(/["']?\]? ?\}$/, "")])
    .filter(Boolean);
}
