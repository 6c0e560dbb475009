"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-text";
import { Fold } from "@/components/ui/fold";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import type { BraintrustReport } from "@/lib/review/panels/braintrust";
import { braintrustMarkdown } from "@/lib/review/panels/panel-markdown";
import type { PanelView } from "@/lib/services/panels/get-panel";
import { ItemMatrix } from "./item-matrix";
import { PanelFrame } from "./panel-frame";

export function BraintrustCard({ panel, retryable }: { panel: PanelView; retryable: boolean }): ReactNode {
  const report = panel.report?.kind === "braintrust" ? panel.report : null;
  const result =
    report && (report.incomplete ? <Badge tone="warning">Incomplete</Badge> : <Badge>{report.depth}</Badge>);
  return (
    <PanelFrame panel={panel} name="Braintrust" result={result} retryable={retryable}>
      {report && <Report panelId={panel.id} report={report} />}
    </PanelFrame>
  );
}

function Report({ panelId, report }: { panelId: string; report: BraintrustReport }): ReactNode {
  const { summary, lenses, items, conflicts, advice, revisedText, notes } = report;
  return (
    <>
      <Markdown>{summary}</Markdown>
      {lenses.map(
        ({ name, failure }) =>
          failure && (
            <Notice key={name} tone="danger" title={`The lens ${name} failed`}>
              {failure}
            </Notice>
          ),
      )}
      {items.length > 0 && <ItemMatrix panelId={panelId} report={report} />}
      {lenses.map(
        ({ name, noneBecause }) =>
          noneBecause && (
            <p key={name} className="wrap-anywhere text-muted">
              <span className="text-fg">{name}:</span> {noneBecause}
            </p>
          ),
      )}
      {conflicts.length > 0 && (
        <ul aria-label="Conflicts" className="flex flex-col gap-3">
          {conflicts.map(({ about, positions, ruling, grounds }, index) => (
            <li key={index} className="flex flex-col gap-1 border-l-2 border-warning pl-3 wrap-anywhere">
              <h3 className="font-medium">Conflict: {about}</h3>
              {positions.map(({ lens, position }, side) => (
                <p key={side} className="text-muted">
                  <span className="text-fg">{lens}:</span> {position}
                </p>
              ))}
              <p>
                <span className="font-medium">Ruling:</span> {ruling} <span className="text-muted">{grounds}</span>
              </p>
            </li>
          ))}
        </ul>
      )}
      {advice && (
        <div>
          <h3 className="mb-1 font-medium">The advisor, on this report</h3>
          <Markdown>{advice}</Markdown>
        </div>
      )}
      {revisedText && (
        <Fold summary="Revised text, with what the synthesis adopted">
          <Markdown className="mt-2 border-l-2 pl-3">{revisedText}</Markdown>
        </Fold>
      )}
      <div className="flex items-end justify-between gap-4">
        <p className="text-xs/5 wrap-anywhere text-muted">{notes.join(" ")}</p>
        <Button size="sm" variant="ghost" onClick={() => copyText(braintrustMarkdown(report))}>
          <Copy aria-hidden />
          Copy as Markdown
        </Button>
      </div>
    </>
  );
}
