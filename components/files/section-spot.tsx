"use client";

import type { ReactNode } from "react";
import { RemarkItem } from "@/components/comments/remark-item";
import { FindingItem } from "@/components/review/finding-item";
import { Button } from "@/components/ui/button";
import type { DraftComment } from "@/lib/review/draft-comment";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import type { Spot } from "./sections";

interface SectionSpotProps {
  file: DiffFile | null;
  spot: Spot | undefined;
  loading: boolean;
  onLoad(): void;
  /** Null when no finding can be added. */
  onMakeFinding: ((draft: DraftComment) => void) | null;
}

/** What stands between the lines of the diff: findings and remarks, and at the top of a file why it shows no lines. */
export function SectionSpot({ file, spot, loading, onLoad, onMakeFinding }: SectionSpotProps): ReactNode {
  return (
    <div className="bg-canvas font-sans text-sm whitespace-normal text-fg">
      {file && !file.hunks?.length && (
        <p className="flex min-h-10 flex-wrap items-center gap-3 px-4 pt-2 text-muted">
          {whyNoLines(file)}
          {file.hunks === null && (
            <Button size="sm" loading={loading} onClick={onLoad}>
              Load the diff
            </Button>
          )}
        </p>
      )}
      {spot && spot.findings.length > 0 && (
        <div className="p-2">
          {spot.line === 0 && !!file?.hunks?.length && (
            <p className="pb-1 text-xs text-muted">Outside the lines shown</p>
          )}
          <div className="max-w-4xl divide-y overflow-hidden rounded-md border border-line-strong">
            {spot.findings.map((finding) => (
              <FindingItem key={finding.id} finding={finding} setting={spot.line === 0 ? "file" : "line"} />
            ))}
          </div>
        </div>
      )}
      {spot && spot.remarks.length > 0 && (
        <div className="flex flex-col gap-2 p-2">
          {spot.remarks.map((remark) => (
            <RemarkItem key={remark.key} remark={remark} besideCode={spot.line > 0} onMakeFinding={onMakeFinding} />
          ))}
        </div>
      )}
    </div>
  );
}

function whyNoLines({ hunks, skipReason }: DiffFile): string {
  if (hunks === null) return skipReason ? `Folded away: ${skipReason}.` : "Folded away for its size.";
  if (skipReason === "binary") return "A binary file.";
  return skipReason === "credential file" ? "The contents of a credential file are never shown." : "No line changed.";
}
