import type { ReactNode } from "react";
import { isLive, type Finding } from "@/lib/review/finding";

/** What a person suggested for lines that have since changed, until a person suggests something else. */
export function OutdatedSuggestion({ finding }: { finding: Finding }): ReactNode {
  const code = finding.past?.outdatedSuggestion;
  const isReplaced = finding.suggestedCode !== null && finding.suggestedCode === finding.edit?.suggestedCode;
  if (code === undefined || !isLive(finding) || isReplaced) return null;
  return (
    <div className="flex min-w-0 flex-col gap-1.5 border-l-2 border-warning pl-2.5">
      <p>
        The lines changed after a person suggested {code === "" ? "deleting them" : "this code"}, so that suggestion
        will not be published. Edit the finding to suggest it again.
      </p>
      {code !== "" && <pre className="font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap [tab-size:2]">{code}</pre>}
    </div>
  );
}
