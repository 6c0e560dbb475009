import { parseAsBoolean, parseAsStringLiteral, useQueryStates, type UseQueryStatesReturn } from "nuqs";
import { KINDS, STATUSES, type Finding } from "@/lib/review/finding";

const PARSERS = {
  kind: parseAsStringLiteral(KINDS),
  status: parseAsStringLiteral(STATUSES),
  dismissed: parseAsBoolean.withDefault(false),
};

export type Filters = UseQueryStatesReturn<typeof PARSERS>[0];

export function useFilters(): UseQueryStatesReturn<typeof PARSERS> {
  return useQueryStates(PARSERS);
}

export function passes({ kind, status, dismissed }: Filters, finding: Finding): boolean {
  if (kind && finding.kind !== kind) return false;
  return status ? finding.status === status : dismissed || finding.status !== "dismissed";
}
