import { Bot, BotOff, CircleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { FileCoverage } from "@/lib/review/coverage";

const LOOKS = {
  reviewed: { label: "Read by the AI", Icon: Bot, colour: "text-muted" },
  skipped: { label: "Skipped", Icon: BotOff, colour: "text-muted" },
  unreviewed: { label: "Not read by the AI", Icon: CircleAlert, colour: "text-warning" },
};

interface CoverageMarkProps {
  coverage: FileCoverage;
  iconOnly?: boolean;
}

export const CoverageMark = memo(function CoverageMark({ coverage, iconOnly }: CoverageMarkProps): ReactNode {
  const { label, Icon, colour } = LOOKS[coverage.state];
  const text = coverage.reason ? `${label}: ${coverage.reason}` : label;
  return (
    <span title={text} className={cn("relative flex shrink-0 items-center gap-1.5 text-xs", colour)}>
      <Icon aria-hidden className="size-3.5" />
      <span className={iconOnly ? "sr-only" : "max-md:sr-only"}>{text}</span>
    </span>
  );
});
