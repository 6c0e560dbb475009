"use client";

import { GraduationCap } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { settingsHref } from "@/components/links";
import { labelOf } from "@/components/review/labels";
import { useTriage } from "@/components/review/triage-context";
import { useCan } from "@/components/shell/viewer";
import { Link } from "@/components/ui/link";
import type { Finding } from "@/lib/review/finding";
import { dismissalOf } from "@/lib/review/triage";
import { DismissalChoices } from "./dismissal-choices";

/** Why a finding was dismissed, and the rule that came of it, which outlives the dismissal. */
export function DismissalNote({ finding }: { finding: Finding }): ReactNode {
  const workspace = useWorkspace();
  const canTriage = useCan("triage");
  const { learning } = useTriage();
  const dismissal = dismissalOf(finding);
  const rule = learning.ruleOf(finding.id);
  return (
    <>
      {dismissal && canTriage && <DismissalChoices finding={finding} learning={learning} />}
      {dismissal?.reason && !canTriage && <p className="text-muted">Dismissed: {labelOf(dismissal.reason)}</p>}
      {rule && (
        <p className="flex gap-2 text-muted">
          <GraduationCap aria-hidden className="mt-[3px] size-3.5 shrink-0" />
          <span className="min-w-0 wrap-anywhere">
            {rule.createdBy} made a{" "}
            <Link href={`${settingsHref(workspace, "learned-rules")}#${rule.id}`} className="link">
              learned rule
            </Link>{" "}
            of this: <span className="text-fg">{rule.text}</span>
          </span>
        </p>
      )}
    </>
  );
}
