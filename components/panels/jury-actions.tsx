"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import type { AssessedReview } from "@/components/review/assess-review";
import { useTriage } from "@/components/review/triage-context";
import { Button, type ButtonProps } from "@/components/ui/button";
import { CodeSpans } from "@/components/ui/code-spans";
import type { Disagreement } from "@/lib/review/disagreement";
import { isLive, isSerious, type Finding } from "@/lib/review/finding";
import { directionOf, type JuryReport } from "@/lib/review/panels/jury";
import { topicKey } from "@/lib/review/panels/jury-subject";
import { isConfirmedBy, isFiledBy } from "@/lib/review/triage";
import type { PanelView } from "@/lib/services/panels/get-panel";
import { plural } from "@/lib/util/format";
import { ResultBadge } from "./result-badge";
import { ReviewJury, useJuries } from "./review-jury";

// A jury changes nothing by itself. Each of these offers the one triage step that its result points to.

function Follow({ label, ...button }: { label: string } & Pick<ButtonProps, "onClick" | "loading">): ReactNode {
  return (
    <Button size="sm" {...button}>
      Follow the jury: {label}
    </Button>
  );
}

export function FindingJury({ finding }: { finding: Finding }): ReactNode {
  const { take } = useTriage();
  const { actor } = usePull().pull;
  const { id: findingId, title, edit } = finding;
  function actions({ result }: JuryReport, { followUp }: PanelView): ReactNode {
    const direction = isLive(finding) && !followUp?.outOfDate && directionOf(result);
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
  function actions({ result }: JuryReport, { followUp }: PanelView): ReactNode {
    const direction = directionOf(result);
    if (ruling || followUp?.outOfDate || !direction) return null;
    const side = { FAIL: sides[0], PASS: sides[1], CONDITIONAL: null }[direction];
    const label = side ? `side with ${side.author.name}` : "let both stand";
    return (
      <Follow label={label} onClick={() => take({ type: "rule", key, sideId: side?.id ?? null }, path ?? "No file")} />
    );
  }
  return <ReviewJury topic={{ on: "disagreement", key }} actions={actions} className="mb-2" />;
}

/** Each button is one command, so that one undo takes all of it back. */
function VerdictActions({ panel: { id: panelId, followUp } }: { panel: PanelView }): ReactNode {
  const { undoStack } = useTriage();
  const [unfollow, unfile] = [useCommand("unfollowJury"), useCommand("unfileJuryIssues")];
  const follow = useCommand("followJury", {
    onSuccess: (_, input) =>
      undoStack.push({
        label: "Followed the jury",
        subject: `${plural(input.findingIds.length, "finding")} dismissed`,
        undo: () => unfollow.mutateAsync(input),
      }),
  });
  const file = useCommand("fileJuryIssues", {
    onSuccess({ filed }, input) {
      if (filed === 0) return void toast("They were filed already");
      const subject = `${plural(filed, "finding")} from the jury`;
      undoStack.push({ label: "Filed", subject, undo: () => unfile.mutateAsync(input) });
    },
  });
  if (!followUp) return null;
  const { dismissibleIds: findingIds, unfiled } = followUp;
  return (
    <>
      {findingIds.length > 0 && (
        <Follow
          label={`dismiss ${plural(findingIds.length, "deciding finding")}`}
          loading={follow.isPending}
          onClick={() => follow.mutate({ panelId, findingIds })}
        />
      )}
      {unfiled > 0 && (
        <Button size="sm" loading={file.isPending} onClick={() => file.mutate({ panelId })}>
          File as {plural(unfiled, "finding")}
        </Button>
      )}
    </>
  );
}

export function VerdictJury({ review: { findings } }: { review: AssessedReview }): ReactNode {
  const { selection } = useTriage();
  const juries = useJuries();
  const judged = (juries.size > 0 ? findings.filter(isLive) : []).flatMap((finding) => {
    const { report, followUp } = juries.get(topicKey({ on: "finding", findingId: finding.id })) ?? {};
    const speaks = report?.kind === "jury" && isSerious(finding) && !followUp?.outOfDate;
    return speaks ? { finding, result: report.result } : [];
  });

  return (
    <>
      {judged.map(({ finding, result }) => (
        <button
          key={finding.id}
          type="button"
          onClick={() => selection.reveal(finding.id)}
          className="w-fit text-left wrap-anywhere text-muted hover:text-fg"
        >
          <ResultBadge result={result} /> from the jury on “<CodeSpans text={finding.title} />”
        </button>
      ))}
      <ReviewJury topic={{ on: "verdict" }} actions={(_, panel) => <VerdictActions panel={panel} />} />
    </>
  );
}
