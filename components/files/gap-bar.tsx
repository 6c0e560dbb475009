import { ArrowDownFromLine, ArrowUpFromLine, UnfoldVertical, type LucideIcon } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Gap, Range } from "@/lib/review/expand";
import { plural } from "@/lib/util/format";
import { EXPANSION_LINES, type Expansion } from "./use-expansion";

interface GapBarProps {
  path: string;
  gap: Gap;
  loading: boolean;
  onShow: Expansion["show"];
}

/** Stands where lines are not shown, and opens them. */
export const GapBar = memo(function GapBar({ path, gap, loading, onShow }: GapBarProps): ReactNode {
  const { from, to, under, isLast, hidesChanges } = gap;
  const count = to - from + 1;
  const isLong = count > EXPANSION_LINES;
  const button = (Icon: LucideIcon, label: string, range: Range): ReactNode => (
    <Button
      size="sm"
      variant="ghost"
      className="text-xs font-normal"
      loading={loading}
      onClick={() => onShow(path, [range])}
    >
      <Icon aria-hidden />
      {label}
    </Button>
  );
  const all =
    count === Infinity ? (under.line === 0 ? "Show the file" : "Show the rest") : `Show ${plural(count, "line")}`;
  return (
    <div className="flex min-h-7 flex-wrap items-center bg-subtle px-1 font-sans text-xs whitespace-normal text-muted">
      {hidesChanges ? (
        <p className="px-2">Changed data is left out here, so these lines cannot be opened.</p>
      ) : (
        <>
          {button(UnfoldVertical, all, gap)}
          {isLong &&
            under.line > 0 &&
            button(ArrowDownFromLine, `Next ${EXPANSION_LINES}`, { from, to: from + EXPANSION_LINES - 1 })}
          {isLong &&
            !isLast &&
            button(ArrowUpFromLine, `Previous ${EXPANSION_LINES}`, { from: to - EXPANSION_LINES + 1, to })}
        </>
      )}
    </div>
  );
});
