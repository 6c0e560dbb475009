import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import { PRIORITIES } from "@/lib/review/finding";

const text = z.string("Give it as text.").trim().min(1, "It is empty.");
const line = z.int("Use a line number.").min(1, "Lines count from 1.").nullish();
const commit = text.toLowerCase().regex(/^[0-9a-f]{40}$/, "Use a full commit id of 40 characters.");

const bugSchema = z
  .object({
    path: text.nullish(),
    start_line: line,
    end_line: line,
    priority: text
      .toUpperCase()
      .pipe(z.enum(PRIORITIES, `Use one of ${PRIORITIES.join(", ")}.`))
      .nullish(),
    description: text,
  })
  .refine((bug) => (bug.end_line ?? Infinity) >= (bug.start_line ?? 1), {
    path: ["end_line"],
    message: "It comes before start_line.",
  });
export type Bug = z.infer<typeof bugSchema>;

const caseSchema = z.object({
  id: text,
  repo: text.regex(/^\w[\w-]*\/(?!\.\.?$)[\w.-]+$/, "Use owner/name."),
  base: commit,
  head: commit,
  title: text,
  set: text.nullish(),
  bugs: z.array(bugSchema, "List the labelled bugs, or write [] for a clean case."),
});
export type Case = z.infer<typeof caseSchema>;

const SHAPE = 'The file must look like {"cases": [...]}.';

export const casesFileSchema = z.object(
  {
    cases: z
      .array(caseSchema, SHAPE)
      .min(1, "The list is empty.")
      .superRefine((cases, context) => {
        const seen = new Set<string>();
        cases.forEach(({ id }, index) => {
          if (seen.has(id))
            context.addIssue({ code: "custom", path: [index, "id"], message: "An earlier case has it." });
          seen.add(id);
        });
      }),
  },
  SHAPE,
);

const MAX_PROBLEMS_SHOWN = 10;
const idsSchema = z.object({ cases: z.array(z.object({ id: text }).nullable().catch(null)) });

export function parseCases(json: string, fileName: string): Case[] {
  let value: unknown;
  try {
    value = JSON.parse(json.trim());
  } catch (error) {
    throw new AppError("invalid", `${fileName} is not valid JSON: ${messageOf(error)}`);
  }
  const parsed = casesFileSchema.safeParse(value);
  if (parsed.success) return parsed.data.cases;

  const named = idsSchema.safeParse(value).data?.cases ?? [];
  const problems = parsed.error.issues.map(({ path: [, index, ...field], message }) => {
    if (typeof index !== "number") return message;
    const id = named[index]?.id;
    const place = [`case ${index + 1}${id ? ` (${JSON.stringify(id)})` : ""}`, z.core.toDotPath(field)];
    return `${place.filter(Boolean).join(", ")}: ${message}`;
  });
  const shown = problems.slice(0, MAX_PROBLEMS_SHOWN);
  if (problems.length > shown.length) shown.push(`and ${problems.length - shown.length} more`);
  throw new AppError("invalid", [`${fileName} is not a valid cases file.`, ...shown].join("\n  "));
}

/** The cases that pass both filters, in the file's order. */
export function selectCases(cases: Case[], { ids = [], set }: { ids?: string[]; set?: string }): Case[] {
  const inSet = cases.filter((each) => set === undefined || each.set?.toLowerCase() === set.toLowerCase());
  if (inSet.length === 0) {
    const sets = [...new Set(cases.flatMap((each) => each.set ?? []))];
    throw new AppError("invalid", `No case is in the set "${set}". The file's sets: ${sets.join(", ") || "none"}.`);
  }
  const unknown = ids.find((id) => !inSet.some((each) => each.id === id));
  if (unknown !== undefined) {
    const where = set === undefined ? "the file" : `the set "${set}"`;
    throw new AppError("invalid", `There is no case "${unknown}" in ${where}. Check --case against the ids there.`);
  }
  return inSet.filter(({ id }) => ids.length === 0 || ids.includes(id));
}

export function bugPlace({ path, start_line: start, end_line: end }: Bug): string {
  if (!path) return "no file";
  return start ? `${path}:${start}${end && end > start ? `-${end}` : ""}` : path;
}
