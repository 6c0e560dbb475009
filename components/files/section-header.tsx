import { ChevronDown, ChevronRight, FoldVertical, UnfoldVertical } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import type { FileCoverage } from "@/lib/review/coverage";
import type { ViewedFile } from "@/lib/services/reviews/viewed-files";
import { CoverageMark } from "./coverage-mark";
import { NO_FILE, type Section } from "./sections";

export function titleOf(id: Section["id"]): string {
  return id === NO_FILE ? "The change as a whole" : id;
}

export type FileAction = "fold" | "whole" | "viewed";

interface SectionHeaderProps extends Pick<Section, "id" | "file"> {
  coverage?: FileCoverage;
  folded: boolean;
  /** What folding hides, such as "2 findings". */
  holds: string;
  /** Null when there is no more of the file to show. */
  whole: boolean | null;
  /** Null when it cannot be marked. */
  viewed: ViewedFile["state"] | "unviewed" | null;
  onToggle(action: FileAction, id: string): void;
}

export const SectionHeader = memo(function SectionHeader(props: SectionHeaderProps): ReactNode {
  const { id, file, coverage, folded, holds, whole, viewed, onToggle } = props;
  const title = titleOf(id);
  return (
    <div className="flex h-9 items-center gap-2 border-y bg-subtle pr-4 pl-1 font-sans text-sm text-fg sm:gap-3">
      <IconButton
        icon={folded ? ChevronRight : ChevronDown}
        label={folded ? "Unfold" : "Fold"}
        aria-label={`${folded ? "Unfold" : "Fold"} ${title}`}
        size="sm"
        className="-mr-2"
        onClick={() => onToggle("fold", id)}
      />
      <h2 title={title} className="min-w-8 truncate font-mono text-xs font-medium">
        {file?.previousPath && <span className="font-normal text-muted max-sm:hidden">{file.previousPath} → </span>}
        {title}
      </h2>
      <div className="mr-auto flex min-w-0 items-center gap-2 overflow-hidden whitespace-nowrap *:shrink-0">
        {holds && <Badge>{holds}</Badge>}
        {viewed === "changed" && (
          <Badge tone="warning">
            <span>
              changed<span className="max-sm:sr-only"> since you viewed it</span>
            </span>
          </Badge>
        )}
        {file?.hasUpstream && (
          <Badge
            tone="warning"
            title="The base branch changed the same lines, so some of these changes may be its own."
          >
            includes a conflict
          </Badge>
        )}
        {file && file.status !== "modified" && <Badge>{file.status}</Badge>}
        {file?.modeNote && <Badge>{file.modeNote}</Badge>}
        {file?.formatNote && <Badge>{file.formatNote}</Badge>}
        {file?.leftOut && <Badge title={file.leftOut}>data left out</Badge>}
        {!file && id !== NO_FILE && <Badge>not changed</Badge>}
        {file && (
          <span className="max-sm:hidden">
            <LineCounts {...file} />
          </span>
        )}
      </div>
      {coverage && <CoverageMark coverage={coverage} />}
      {whole !== null && !folded && (
        <IconButton
          icon={whole ? FoldVertical : UnfoldVertical}
          label={whole ? "Show only the changes" : "Show the whole file"}
          size="sm"
          className="-mx-1"
          onClick={() => onToggle("whole", id)}
        />
      )}
      {viewed && (
        <Checkbox
          label="Viewed"
          aria-label={`Viewed ${title}`}
          className="h-full shrink-0 text-xs"
          checked={viewed === "viewed"}
          onCheckedChange={() => onToggle("viewed", id)}
        />
      )}
    </div>
  );
});

export function LineCounts({ additions, deletions }: { additions: number; deletions: number }): ReactNode {
  return (
    <span className="flex gap-1.5 font-mono text-xs">
      {additions > 0 && <span className="text-success">+{additions.toLocaleString("en-US")}</span>}
      {deletions > 0 && <span className="text-danger">−{deletions.toLocaleString("en-US")}</span>}
    </span>
  );
}
