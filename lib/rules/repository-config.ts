import { posix } from "node:path";
import { z } from "zod";
import { levelSchema } from "@/lib/review/levels";
import { parseYaml, type Parsed } from "@/lib/review/parse-yaml";
import { globSchema } from "@/lib/review/path-globs";

const glob = globSchema.refine(closesItsBrackets, "is not a valid glob");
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

function closesItsBrackets(pattern: string): boolean {
  const bare = pattern.replace(/\\.|\[[^\]]+\]/g, "");
  return !bare.includes("[") && bare.lastIndexOf("{") <= bare.lastIndexOf("}");
}

export function parseRepositoryConfig(text: string): Parsed<RepositoryConfig> {
  return parseYaml(text, configSchema);
}
