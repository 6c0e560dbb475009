"use client";

import { FoldVertical } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { settingsHref } from "@/components/links";
import { Link } from "@/components/ui/link";
import { isLive, isSerious, type Finding } from "@/lib/review/finding";

/** Why a finding is not up front, where its rating is not the reason. */
export function FoldNote({ finding }: { finding: Finding }): ReactNode {
  const workspace = useWorkspace();
  const { fold } = finding;
  if (!fold) return null;
  return (
    <div className="flex gap-2 text-muted">
      <FoldVertical aria-hidden className="mt-[3px] size-3.5 shrink-0" />
      <div className="min-w-0 wrap-anywhere">
        {fold.by === "unchanged_code" ? (
          <p>Folded: it is on unchanged code, which an earlier pass had already read.</p>
        ) : (
          <p>
            Folded by a{" "}
            <Link href={`${settingsHref(workspace, "learned-rules")}#${fold.ruleId}`} className="link">
              learned rule
            </Link>
            : <span className="text-fg">{fold.text}</span>
          </p>
        )}
        {isSerious(finding) && isLive(finding) && (
          <p className="text-warning">
            As a {finding.priority} it still counts in the verdict, until it is dismissed or resolved.
          </p>
        )}
      </div>
    </div>
  );
}
