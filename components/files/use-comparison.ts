import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import { usePull } from "@/components/pull/pull-context";

const PARAMS = { compare: parseAsString, pass: parseAsInteger, finding: parseAsString, file: parseAsString };
const COMPARISON = /^(?:([0-9a-f]{40})\.\.)?([0-9a-f]{40}|head)$/;

interface Comparison {
  /** As the URL has it: `head`, `SHA..head`, `SHA..SHA`, or one commit's `SHA`. Null for the diff of the pass. */
  choice: string | null;
  /** Null without a choice, and for one that cannot be read. */
  commits: { headSha: string; since?: string } | null;
  /** `pass` is the earlier pass whose findings belong to it. */
  choose(choice: string | null, pass?: number | null): void;
}

export function useComparison(): Comparison {
  const { pull } = usePull();
  const [{ compare: choice }, set] = useQueryStates(PARAMS, { history: "push" });
  const [, from, to] = COMPARISON.exec(choice?.toLowerCase() ?? "") ?? [];
  const since = from ?? (to === "head" ? undefined : "parent");
  return {
    choice,
    commits: to ? { headSha: to === "head" ? pull.headSha : to, ...(since && { since }) } : null,
    choose: (compare, pass = null) => void set({ compare, pass, finding: null, file: null }),
  };
}
