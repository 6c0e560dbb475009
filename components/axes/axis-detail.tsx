"use client";

import type { ReactNode } from "react";
import type { AssessedReview } from "@/components/review/assess-review";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { isCleared, type AxisResult } from "@/lib/review/axes/axis";
import { AxisFindings } from "./axis-findings";
import { CheckItems } from "./check-items";
import { Gaps } from "./gaps";
import { axisName, lookOf } from "./labels";
import { UploadSarif } from "./upload-sarif";
import { useDecide } from "./use-decide";

export function AxisDetail({ axis, review }: { axis: AxisResult; review: AssessedReview }): ReactNode {
  const { gated, detail, remedy, entries = [] } = axis;
  const { word, icon, tone } = lookOf(axis);
  const decide = useDecide(review.pass.id);
  const items = review.checks.reports.find((report) => report.axis === axis.axis)?.items ?? [];
  const undecided = entries.filter(({ isGap, decision }) => !isGap && decision === null).map(({ id }) => id);
  // The lists below say in full what the detail would sum up.
  const listed = entries.some((entry) => !isCleared(entry)) && axis.axis !== "static_analysis";
  const name = axisName(axis.axis);
  return (
    <div role="group" aria-label={name} className="mt-2.5 rounded-md border">
      <div className="flex flex-col gap-1 px-3 py-2">
        <div className="flex min-h-7 flex-wrap items-center gap-2">
          <h2 className="font-medium">{name}</h2>
          <Badge tone={tone} icon={icon}>
            {word}
          </Badge>
          <span className="mr-auto text-xs text-muted">
            {gated ? "Gated: it can hold or block the verdict" : "Not gated: it does not change the verdict"}
          </span>
          {decide && undecided.length > 1 && axis.axis !== "secrets" && (
            <Button size="sm" onClick={() => decide(undecided, "approved")}>
              Approve all {undecided.length}
            </Button>
          )}
          {axis.axis === "static_analysis" && <UploadSarif passId={review.pass.id} />}
        </div>
        {!listed && <p className="wrap-anywhere">{detail}</p>}
        {remedy && <p className="text-muted">To clear it: {remedy}</p>}
      </div>
      <Gaps axis={axis} passId={review.pass.id} decide={decide} />
      <CheckItems items={items} entries={entries} runId={review.pass.runId} decide={decide} />
      <AxisFindings axis={axis.axis} findings={review.findings} />
    </div>
  );
}
