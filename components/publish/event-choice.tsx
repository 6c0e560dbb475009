"use client";

import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Notice } from "@/components/ui/notice";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { ReviewEvent } from "@/lib/github/types";
import type { Draft } from "@/lib/review/publish/draft";
import type { Preview } from "@/lib/services/publishing/preview-publication";
import { EVENT_LABELS } from "./event-labels";

const ANY_EVENT: ReviewEvent[] = ["COMMENT", "APPROVE", "REQUEST_CHANGES"];

interface EventChoiceProps {
  preview: Preview;
  draft: Draft;
  /** The person has acknowledged all of the preview's objections. */
  acknowledged: boolean;
  onChange(fields: Partial<Draft>): void;
  onAcknowledge(on: boolean): void;
}

export function EventChoice({ preview, draft, acknowledged, onChange, onAcknowledge }: EventChoiceProps): ReactNode {
  const { signed, verdict, verdictEvent, loweredBecause, objections } = preview;
  const lowered = loweredBecause.length > 0;
  const offered = signed ? ANY_EVENT : [...new Set<ReviewEvent>([verdictEvent, "COMMENT"])];
  const chosen = signed ? draft.event : draft.commentOnly ? "COMMENT" : null;
  return (
    <>
      {offered.length === 1 ? (
        <p className="text-muted">
          Sent as a comment.{verdict === null && " To approve or request changes, post as yourself."}
        </p>
      ) : (
        <SegmentedControl
          label="Send as"
          options={offered.map((value) => ({
            value,
            label: EVENT_LABELS[value].label,
            disabled: lowered && value !== "COMMENT",
          }))}
          value={lowered ? "COMMENT" : (chosen ?? verdictEvent)}
          onChange={(event) => onChange(signed ? { event } : { commentOnly: event === "COMMENT" })}
        />
      )}
      {lowered && (
        <Notice title="It goes as a comment">
          {loweredBecause.map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
        </Notice>
      )}
      {objections.length > 0 && (
        <Notice tone="warning" title="Before you approve">
          {objections.map((objection) => (
            <p key={objection}>{objection}</p>
          ))}
          <Checkbox
            className="mt-1.5 font-medium"
            label="Approve anyway, and record that I did"
            checked={acknowledged}
            onCheckedChange={(state) => onAcknowledge(state === true)}
          />
        </Notice>
      )}
    </>
  );
}
