import { z } from "zod";
import type { Estimate } from "./intervals";
import type { Summary } from "./summary";

const estimateSchema = z
  .object({ value: z.number(), interval: z.tuple([z.number(), z.number()]).nullable() })
  .nullable();
const measureSchema = z.object({
  candidate: z.number().nullable(),
  today: z.number().nullable(),
  difference: estimateSchema,
});

/** A candidate against today's set-up, as it is stored. */
export const arenaReportSchema = z.object({
  pairedCases: z.number(),
  recall: measureSchema,
  unmatchedPerPr: measureSchema,
  wrongPerPr: measureSchema,
  tokensPerPr: measureSchema,
  /** The labelled bugs that only one of the two found. */
  gained: z.array(z.string()),
  lost: z.array(z.string()),
});
export type ArenaReport = z.infer<typeof arenaReportSchema>;
export type ArenaMeasure = "recall" | "unmatchedPerPr" | "wrongPerPr" | "tokensPerPr";

/** The candidate is the summary's first set-up. */
export function arenaReportOf({ setups: [candidate, today], comparison }: Summary): ArenaReport {
  const valueOf = (estimate: Estimate | null | undefined): number | null => estimate?.value ?? null;
  const measure = (name: ArenaMeasure): ArenaReport[ArenaMeasure] => ({
    candidate: valueOf(candidate?.totals[name]),
    today: valueOf(today?.totals[name]),
    difference: comparison?.[name] ?? null,
  });
  const [gained = [], lost = []] = [comparison?.onlyFirst, comparison?.onlySecond].map((bugs) =>
    bugs?.map(({ caseId, place }) => `${place} in ${caseId}`),
  );
  return {
    pairedCases: comparison?.pairedCases ?? 0,
    gained,
    lost,
    recall: measure("recall"),
    unmatchedPerPr: measure("unmatchedPerPr"),
    wrongPerPr: measure("wrongPerPr"),
    tokensPerPr: measure("tokensPerPr"),
  };
}
