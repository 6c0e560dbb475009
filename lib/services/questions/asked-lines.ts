import { z } from "zod";
import { clip } from "@/lib/agents/prompts/clip";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Question } from "@/lib/db/generated/client";
import { linesSchema } from "@/lib/review/ledger-schema";
import { findPull } from "@/lib/services/pulls/find-pull";
import { checkoutOfSource, diffSourceSchema } from "@/lib/services/reviews/diff-source";
import type { Caller } from "@/lib/services/use-case";

const MAX_LINES = 300;
const MAX_CHARACTERS = 12_000;

const lineNumber = z.number().int().min(1);

/** Lines of a diff that a person has selected. */
export const selectedLinesSchema = linesSchema
  .extend({ source: diffSourceSchema, path: z.string(), start: lineNumber, end: lineNumber })
  .refine(({ start, end }) => start <= end, "The last line comes before the first.")
  .refine(({ start, end }) => end - start < MAX_LINES, `Select at most ${MAX_LINES} lines to ask about.`);

/** With their commits and code, since a push gives the numbers another meaning. */
const askedLinesSchema = linesSchema.extend({
  headSha: z.string(),
  baseSha: z.string(),
  mergeBaseSha: z.string(),
  code: z.string(),
});
export type AskedLines = z.infer<typeof askedLinesSchema>;

export function askedLinesOf({ lines }: Pick<Question, "lines">): AskedLines | null {
  return lines === null ? null : askedLinesSchema.parse(lines);
}

export async function readSelected(
  caller: Caller,
  pullRequestId: string,
  { source, path, side, start, end }: z.infer<typeof selectedLinesSchema>,
): Promise<AskedLines> {
  const shown =
    "passId" in source
      ? await db().space.findFirst({ where: { pullRequestId, passes: { some: { id: source.passId } } } })
      : (await findPull(caller, source)).id === pullRequestId;
  if (!shown) throw new AppError("not_found", "These lines are not of this pull request.");
  const checkout = await checkoutOfSource(caller, source);
  const formerPath = (await checkout.changes()).find((file) => file.path === path)?.previousPath;
  const text = await checkout.readFile(side === "base" ? (formerPath ?? path) : path, side);
  const lines = text?.replace(/\n$/, "").split("\n") ?? [];
  if (end > lines.length) throw new AppError("invalid", `${path} has no line ${end} in this commit.`);
  return { side, start, end, ...checkout.commits, code: clip(lines.slice(start - 1, end).join("\n"), MAX_CHARACTERS) };
}
