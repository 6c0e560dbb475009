import { z } from "zod";
import { DEPTHS } from "./lenses";
import { severitySchema, weightOf, worstOf } from "./severity";

const text = z.string().trim();

export const lensItemSchema = z.object({
  title: text.min(1).max(200),
  severity: severitySchema,
  problem: text.min(1).max(3_000).describe("What goes wrong, and when."),
  replacement: text.min(1).max(3_000).describe("The wording to put in its place, ready to use."),
  evidence: text.max(3_000).default("").describe("File and line, a quotation, or the steps. Empty if there is none."),
  basis: z.enum(["fact", "guess"]).describe("A fact is one that you read or derived; all else is a guess."),
});

export const refutationSchema = z.object({ refuted: z.boolean(), reason: text.min(1).max(3_000) });

/** One lens's item, as it was raised. */
const raisedSchema = lensItemSchema.extend({
  id: z.string(),
  lens: z.string(),
  refutation: refutationSchema.nullable(),
});
export type Raised = z.infer<typeof raisedSchema>;

export const ADOPTIONS = ["adopted", "rejected"] as const;

const conflictSchema = z.object({
  about: text.min(1).max(300),
  positions: z.array(z.object({ lens: text.max(80), position: text.max(1_500) })).min(2),
  ruling: text.min(1).max(1_500),
  grounds: text.min(1).max(1_500),
});

export const synthesisSchema = z.object({
  summary: text
    .min(1)
    .max(3_000)
    .describe("Two or three sentences: can it go ahead as it stands, and what must change first."),
  items: z.array(
    z.object({
      sources: z.array(z.string()).min(1).describe("The ids of the lenses' items that are this one point."),
      title: text.min(1).max(200),
      change: text.min(1).max(3_000).describe("The change, in wording that is ready to use."),
      decision: z.enum(ADOPTIONS),
      reason: text.min(1).max(1_500),
    }),
  ),
  conflicts: z.array(conflictSchema).default([]),
  revised_text: text.max(200_000).optional().describe("Only if it was asked for."),
});
export type Synthesis = z.infer<typeof synthesisSchema>;

const itemSchema = z.object({
  id: z.string(),
  title: z.string(),
  severity: severitySchema,
  change: z.string(),
  /** Null when the synthesis did not finish. */
  decision: z.enum(ADOPTIONS).nullable(),
  reason: z.string(),
  raised: z.array(raisedSchema),
  overruled: z.object({ decision: z.enum(ADOPTIONS), by: z.string() }).nullable(),
});
export type BraintrustItem = z.infer<typeof itemSchema>;

export const braintrustReportSchema = z.object({
  kind: z.literal("braintrust"),
  depth: z.enum(DEPTHS),
  /** False for a document, whose forks inherit no discussion. */
  forked: z.boolean(),
  /** A lens, the synthesis, a refutation or the advisor did not finish. */
  incomplete: z.boolean(),
  summary: z.string(),
  lenses: z.array(
    z.object({
      name: z.string(),
      model: z.string(),
      failure: z.string().nullable(),
      noneBecause: z.string().nullable(),
    }),
  ),
  items: z.array(itemSchema),
  conflicts: z.array(conflictSchema),
  revisedText: z.string().nullable(),
  advice: z.string().nullable(),
  notes: z.array(z.string()),
});
export type BraintrustReport = z.infer<typeof braintrustReportSchema>;

export function lensesBehind({ raised }: BraintrustItem): string[] {
  return [...new Set(raised.map(({ lens }) => lens))];
}

export function finalDecision({ decision, overruled }: BraintrustItem): BraintrustItem["decision"] {
  return overruled?.decision ?? decision;
}

/**
 * Severity and agreement come from what the lenses raised, never from the synthesis, and an item that it leaves out
 * stays. Every high-severity item is first, then the order is severity × agreement.
 */
export function mergeItems(raised: Raised[], synthesis: Synthesis | null): BraintrustItem[] {
  const left = new Map(raised.map((item) => [item.id, item]));
  const take = (id: string): Raised[] => {
    const item = left.get(id);
    left.delete(id);
    return item ? [item] : [];
  };
  const merged = (synthesis?.items ?? []).map(({ sources, ...said }) => ({ ...said, raised: sources.flatMap(take) }));
  const alone = [...left.values()].map((item) => ({
    title: item.title,
    change: item.replacement,
    decision: null,
    reason: "",
    raised: [item],
  }));
  const items = [...merged, ...alone].flatMap((item): BraintrustItem[] => {
    const severity = worstOf(item.raised.map((each) => each.severity));
    return item.raised[0] ? [{ ...item, id: item.raised[0].id, severity, overruled: null }] : [];
  });
  const score = (item: BraintrustItem): number => weightOf(item.severity) * lensesBehind(item).length;
  return items.sort((a, b) => Number(b.severity === "high") - Number(a.severity === "high") || score(b) - score(a));
}

/**
 * A retry's report, with what people decided on the one before it. Ids are only positions, so an item is known by its
 * words. A decided item that does not come up again stays as it was.
 */
export function withOverrulings(report: BraintrustReport, earlier: BraintrustReport): BraintrustReport {
  const items = report.items.map((item) => ({ ...item }));
  const kept: BraintrustItem[] = [];
  for (const decided of earlier.items.filter(({ overruled }) => overruled)) {
    const again = items.filter((item) => !item.overruled && isSamePoint(item, decided));
    for (const item of again) item.overruled = decided.overruled;
    if (again.length === 0) kept.push({ ...decided, id: `earlier.${kept.length + 1}` });
  }
  const notes = kept.map(({ title }) => `“${title}” is from before the retry, and stays because a person decided it.`);
  return { ...report, items: [...items, ...kept], notes: [...report.notes, ...notes] };
}

function isSamePoint(a: BraintrustItem, b: BraintrustItem): boolean {
  const titlesOf = ({ title, raised }: BraintrustItem): string[] =>
    [title, ...raised.map((each) => each.title)].map((each) => each.toLowerCase());
  return titlesOf(a).some((title) => titlesOf(b).includes(title));
}
