"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import type { AssessedReview } from "@/components/review/assess-review";
import { useTriage } from "@/components/review/triage-context";
import { Button } from "@/components/ui/button";
import type { Disagreement } from "@/lib/review/disagreement";
import { isLive, isSerious, type Finding } from "@/lib/review/finding";
import { directionOf, type JuryReport } from "@/lib/review/panels/jury";
import { topicKey } from "@/lib/review/panels/jury-subject";
import { plural } from "@/lib/review/plural";
import { isConfirmedBy, isFiledBy } from "@/lib/review/triage";
import { ResultBadge } from "./result-badge";
import { AskJuryButton, ReviewJury, useJuries } from "./review-jury";

// A jury changes nothing by itself. Each of these offers the one triage step that its result points to.

function Follow({ label, onClick }: { label: string; onClick(): unknown }): ReactNode {
  return (
    <Button size="sm" onClick={onClick}>
      Follow the jury: {label}
    </Button>
  );
}

export function FindingJury({ finding }: { finding: Finding }): ReactNode {
  const { take } = useTriage();
  const { actor } = usePull().pull;
  const { id: findingId, title, edit } = finding;
  function actions({ result }: JuryReport): ReactNode {
    const direction = isLive(finding) && directionOf(result);
    if (direction === "PASS")
      return <Follow label="dismiss" onClick={() => take({ type: "dismiss", findingId }, title)} />;
    if (direction === "CONDITIONAL" && isSerious(finding)) {
      return (
        <Follow
          label="lower to P2"
          onClick={() => take({ type: "edit", findingId, edit: { ...edit, priority: "P2" } }, title)}
        />
      );
    }
    if (!direction || isFiledBy(finding, actor) || isConfirmedBy(finding, actor)) return null;
    return <Follow label="confirm" onClick={() => take({ type: "confirm", findingId }, title)} />;
  }
  return <ReviewJury topic={{ on: "finding", findingId }} actions={actions} />;
}

export function DisagreementJury({ entry: { key, sides, ruling, path } }: { entry: Disagreement }): ReactNode {
  const { take } = useTriage();
  function actions({ result }: JuryReport): ReactNode {
    const direction = directionOf(result);
    if (ruling || !direction) return null;
    const side = { FAIL: sides[0], PASS: sides[1], CONDITIONAL: null }[direction];
    const label = side ? `side with ${side.author.name}` : "let both stand";
    return (
      <Follow label={label} onClick={() => take({ type: "rule", key, sideId: side?.id ?? null }, path ?? "No file")} />
    );
  }
  return <ReviewJury topic={{ on: "disagreement", key }} actions={actions} className="border-t p-2" />;
}

export function VerdictJury({ review: { findings, verdict } }: { review: AssessedReview }): ReactNode {
  const { take, selection } = useTriage();
  const juries = useJuries();
  const file = useCommand("fileJuryIssues", {
    onSuccess: ({ filed }) =>
      toast.success(filed > 0 ? `Filed ${plural(filed, "finding")}` : "They were filed already"),
  });
  const judged = (juries.size > 0 ? findings.filter(isLive) : []).flatMap((finding) => {
    const report = juries.get(topicKey({ on: "finding", findingId: finding.id }))?.report;
    return report?.kind === "jury" && isSerious(finding) ? { finding, result: report.result } : [];
  });

  function actions({ result, issues }: JuryReport, panelId: string): ReactNode {
    const decidingIds = new Set(verdict?.reasons.map(({ findingId }) => findingId));
    const deciding = findings.filter(({ id }) => decidingIds.has(id));
    const dismissAll = (): unknown => deciding.map(({ id, title }) => take({ type: "dismiss", findingId: id }, title));
    return (
      <>
        {directionOf(result) === "PASS" && deciding.length > 0 && (
          <Follow label={`dismiss ${plural(deciding.length, "deciding finding")}`} onClick={dismissAll} />
        )}
        {issues.length > 0 && (
          <Button size="sm" loading={file.isPending} onClick={() => file.mutate({ panelId })}>
            File as {plural(issues.length, "finding")}
          </Button>
        )}
      </>
    );
  }

  return (
    <>
      {judged.map(({ finding, result }) => (
        <button
          key={finding.id}
          type="button"
          onClick={() => selection.reveal(finding.id)}
          className="w-fit text-left wrap-anywhere text-muted hover:text-fg"
        >
          <ResultBadge result={result} /> from the jury on “{finding.title}”
        </button>
      ))}
      <ReviewJury topic={{ on: "verdict" }} actions={actions} />
      <AskJuryButton topic={{ on: "verdict" }} variant="ghost" className="-ml-2 w-fit" />
    </>
  );
}
