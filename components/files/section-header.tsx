import { memo, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { FileCoverage } from "@/lib/review/coverage";
import { CoverageMark } from "./coverage-mark";
import { NO_FILE, type Section } from "./sections";

export function titleOf(id: Section["id"]): string {
  return id === NO_FILE ? "The change as a whole" : id;
}

interface SectionHeaderProps extends Pick<Section, "id" | "file"> {
  coverage?: FileCoverage;
}

export const SectionHeader = memo(function SectionHeader({ id, file, coverage }: SectionHeaderProps): ReactNode {
  return (
    <div className="flex h-9 items-center gap-3 border-y bg-subtle px-4 font-sans text-sm text-fg">
      <h2 title={titleOf(id)} className="truncate font-mono text-xs font-medium">
        {file?.previousPath && <span className="font-normal text-muted">{file.previousPath} → </span>}
        {titleOf(id)}
      </h2>
      {file && file.status !== "modified" && <Badge>{file.status}</Badge>}
      {file?.modeNote && <Badge>{file.modeNote}</Badge>}
      {file?.formatNote && <Badge>{file.formatNote}</Badge>}
      {file?.leftOut && <Badge title={file.leftOut}>data left out</Badge>}
      {!file && id !== NO_FILE && <Badge>not changed</Badge>}
      <span className="mr-auto">{file && <LineCounts {...file} />}</span>
      {coverage && <CoverageMark coverage={coverage} />}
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
