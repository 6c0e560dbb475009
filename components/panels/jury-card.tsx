"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CodeSpans } from "@/components/ui/code-spans";
import { copyText } from "@/components/ui/copy-text";
import { Fold } from "@/components/ui/fold";
import { Markdown } from "@/components/ui/markdown";
import type { JuryReport } from "@/lib/review/panels/jury";
import { criticIssues } from "@/lib/review/panels/panel-markdown";
import { inertLine } from "@/lib/review/publish/inert";
import type { PanelView } from "@/lib/services/panels/get-panel";
import { PanelFrame } from "./panel-frame";
import { ResultBadge } from "./result-badge";
import { SeverityBadge } from "./severity-badge";

const CONSENSUS = { strong: "Unanimous", partial: "Two agree", divergent: "No two agree" };

/** @param actions what a person can do about the result */
export function JuryCard({ panel, actions }: { panel: PanelView; actions?(report: JuryReport): ReactNode }): ReactNode {
  const report = panel.report?.kind === "jury" ? panel.report : null;
  if (!report) return <PanelFrame panel={panel} name="Jury" />;
  const outOfDate = panel.followUp?.outOfDate ?? false;
  const result = (
    <>
      <ResultBadge result={report.result} />
      <span className="text-xs">
        {report.result === "INCOMPLETE" ? "A juror gave no vote" : CONSENSUS[report.consensusLevel]}
      </span>
      {outOfDate && <Badge tone="warning">Out of date</Badge>}
    </>
  );
  return (
    <PanelFrame panel={panel} name="Jury" result={result}>
      {outOfDate && (
        <p className="text-muted">The review has changed since this jury was asked. It speaks only of what it saw.</p>
      )}
      <ul aria-label="Votes" className="grid gap-x-5 gap-y-3 @xl:grid-cols-3">
        {report.votes.map(({ juror, vote, reason, dissent }) => (
          <li key={juror} className="min-w-0">
            <p className="mb-1 flex flex-wrap items-center gap-1.5 font-medium">
              {juror} {vote ? <ResultBadge result={vote} /> : <Badge tone="danger">No vote</Badge>}
              {dissent && <Badge>Dissent</Badge>}
            </p>
            <Markdown className="text-muted">{reason}</Markdown>
          </li>
        ))}
      </ul>
      {report.issues.length > 0 && <CriticIssues report={report} />}
      <div className="flex flex-wrap items-center gap-1.5 empty:hidden">{actions?.(report)}</div>
    </PanelFrame>
  );
}

function CriticIssues({ report }: { report: JuryReport }): ReactNode {
  return (
    <div>
      <div className="flex items-center justify-between">
        <h3 className="font-medium">Critic Issues</h3>
        <Button size="sm" variant="ghost" onClick={() => copyText(criticIssues(report, inertLine))}>
          <Copy aria-hidden />
          Copy as Markdown
        </Button>
      </div>
      <table
        aria-label="Critic Issues"
        className="w-full text-left @xl:[&_:is(td,th)]:py-1.5 @xl:[&_:is(td,th)]:pr-3 [&_td]:align-top"
      >
        <thead className="text-xs text-muted @max-xl:sr-only [&_th]:font-normal">
          <tr>
            <th>#</th>
            <th className="w-1/5">Section or file</th>
            <th className="w-2/5">Issue</th>
            <th>Severity</th>
            <th>Direction of the fix</th>
          </tr>
        </thead>
        <tbody>
          {report.issues.map(({ location, issue, severity, fix, raisedBy, alsoSaid }, index) => (
            <tr
              key={index}
              className="border-t @max-xl:flex @max-xl:flex-wrap @max-xl:gap-x-2 @max-xl:gap-y-1 @max-xl:py-2"
            >
              <td className="text-muted tabular-nums">{index + 1}</td>
              <td className="wrap-anywhere">{location}</td>
              <td className="wrap-anywhere @max-xl:order-1 @max-xl:w-full">
                <CodeSpans text={issue} /> <span className="text-xs text-muted">{raisedBy.join(", ")}</span>
                {alsoSaid.length > 0 && (
                  <Fold summary="In the others’ words" className="text-xs">
                    {alsoSaid.map((said) => (
                      <p key={said} className="mt-1 text-muted">
                        {said}
                      </p>
                    ))}
                  </Fold>
                )}
              </td>
              <td>
                <SeverityBadge severity={severity} />
              </td>
              <td className="wrap-anywhere @max-xl:order-1 @max-xl:w-full @max-xl:text-muted">
                <CodeSpans text={fix} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
