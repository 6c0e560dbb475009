import { parseAsBoolean, parseAsStringLiteral, useQueryStates, type UseQueryStatesReturn } from "nuqs";
import { KINDS, STATUSES, type Finding } from "@/lib/review/finding";
import { PROGRESS, progressOf } from "@/lib/review/rereview/progress";

const PARSERS = {
  kind: parseAsStringLiteral(KINDS),
  status: parseAsStringLiteral(STATUSES),
  progress: parseAsStringLiteral(PROGRESS),
  dismissed: parseAsBoolean.withDefault(false),
};

export type Filters = UseQueryStatesReturn<typeof PARSERS>[0];

export function useFilters(): UseQueryStatesReturn<typeof PARSERS> {
  return useQueryStates(PARSERS);
}

export function narrows({ kind, status, progress }: Partial<Filters>): boolean {
  return Boolean(kind ?? status ?? progress);
}

export function passes({ kind, status, progress, dismissed }: Filters, finding: Finding): boolean {
  if (kind && finding.kind !== kind) return false;
  if (progress && progressOf(finding) !== progress) return false;
  return status ? finding.status === status : dismissed || finding.status !== "dismissed";
}
