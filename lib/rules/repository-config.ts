import { posix } from "node:path";
import picomatch from "picomatch";
import { LineCounter, isMap, isNode, isScalar, parseDocument, type Document } from "yaml";
import { z } from "zod";
import { messageOf } from "@/lib/app-error";
import { levelSchema } from "@/lib/review/levels";

const glob = z.string().trim().min(1).max(500).refine(isGlob, "is not a valid glob");
const globs = z.preprocess((value) => (typeof value === "string" ? [value] : (value ?? [])), z.array(glob));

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

const configSchema = z.strictObject({
  level: z.string().toLowerCase().pipe(levelSchema).nullish(),
  paths: z.preprocess((value) => value ?? {}, z.strictObject({ include: globs, exclude: globs })),
  instructions: z.preprocess(
    (value) => value ?? [],
    z.array(z.strictObject({ paths: globs, text: z.string().trim().min(1) })),
  ),
  setup: command,
  test: command,
  visual: z.preprocess((value) => (value === null ? {} : value), visualSchema.optional()).optional(),
});
export type RepositoryConfig = z.infer<typeof configSchema>;

function isGlob(pattern: string): boolean {
  try {
    picomatch.makeRe(pattern, { strictBrackets: true });
    return true;
  } catch {
    return false;
  }
}

export type ParsedConfig = { config: RepositoryConfig; mistakes?: undefined } | { mistakes: string[] };

/** Each mistake reads `line 3: what is wrong`. */
export function parseRepositoryConfig(text: string): ParsedConfig {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset: number, problem: string): string => `line ${lineCounter.linePos(offset).line}: ${problem}`;
  if (document.errors.length > 0) return { mistakes: document.errors.map(({ pos, message }) => at(pos[0], message)) };

  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    // YAML takes an unquoted `*.md` for a reference to an anchor.
    return {
      mistakes: [
        at(
          Math.max(text.search(/(?<=[-:[,]\s*)\*/), 0),
          `${messageOf(error)}. Put a glob that starts with * in quotes`,
        ),
      ],
    };
  }
  const parsed = configSchema.safeParse(value);
  if (parsed.success) return { config: parsed.data };
  return {
    mistakes: parsed.error.issues.map((issue) => {
      const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0] ?? ""] : issue.path;
      return at(
        offsetOf(document, path),
        issue.path.length > 0 ? `${issue.path.join(".")}: ${issue.message}` : issue.message,
      );
    }),
  };
}

/** Where the key stands, or the nearest thing around it that exists. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}
