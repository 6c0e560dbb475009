"use client";

import type { ReactNode } from "react";
import { VerdictBadge } from "@/components/review-badges/verdict-badge";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { MAX_NOTE, type Draft } from "@/lib/review/publish/draft";
import type { Preview } from "@/lib/services/publishing/preview-publication";
import { EVENT_LABELS } from "./event-labels";
import { FindingPicker } from "./finding-picker";
import { WalkthroughChoice } from "./walkthrough-choice";

interface DraftFormProps {
  preview: Preview;
  draft: Draft;
  onChange(fields: Partial<Draft>): void;
}

export function DraftForm({ preview, draft, onChange }: DraftFormProps): ReactNode {
  const { verdict, verdictEvent, loweredBecause, candidates, walkthrough } = preview;
  const lowered = loweredBecause.length > 0;
  const options = [verdictEvent, "COMMENT" as const].map((value) => ({
    value,
    label: EVENT_LABELS[value].label,
    disabled: lowered && value !== "COMMENT",
  }));
  return (
    <div className="flex min-h-0 flex-col gap-4">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <VerdictBadge verdict={verdict} size="lg" />
        {verdictEvent === "COMMENT" ? (
          <p className="text-muted">Sent as a comment</p>
        ) : (
          <SegmentedControl
            label="Send as"
            options={options}
            value={lowered || draft.commentOnly ? "COMMENT" : verdictEvent}
            onChange={(event) => onChange({ commentOnly: event === "COMMENT" })}
          />
        )}
      </div>
      {lowered && (
        <Notice title="It goes as a comment">
          {loweredBecause.map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
        </Notice>
      )}
      <Field label="Note to the author">
        <Textarea
          rows={2}
          maxLength={MAX_NOTE}
          placeholder="Optional. It stands under the verdict, with your name."
          value={draft.note}
          onChange={(event) => onChange({ note: event.target.value })}
        />
      </Field>
      {walkthrough && <WalkthroughChoice walkthrough={walkthrough} draft={draft} onChange={onChange} />}
      <Checkbox
        label="Inline only what is up front, and fold the rest"
        checked={(draft.layout ?? preview.layout) === "up_front_inline"}
        onCheckedChange={(state) => onChange({ layout: state === true ? "up_front_inline" : "all_inline" })}
      />
      <FindingPicker candidates={candidates} draft={draft} onChange={onChange} />
    </div>
  );
}
