"use client";

import type { ReactNode } from "react";
import { VerdictBadge } from "@/components/review-badges/verdict-badge";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { MAX_NOTE, type Draft } from "@/lib/review/publish/draft";
import type { PublishState } from "@/lib/services/publishing/get-publish-state";
import type { Preview } from "@/lib/services/publishing/preview-publication";
import { plural } from "@/lib/util/format";
import { FindingPicker } from "./finding-picker";
import { WalkthroughChoice } from "./walkthrough-choice";

interface DraftFormProps {
  /** Null while there is none, which must not keep a person from their note. */
  preview: Preview | null;
  state: Pick<PublishState, "action" | "draftComments">;
  draft: Draft;
  onChange(fields: Partial<Draft>): void;
}

/** The person's note, and what goes with it. */
export function DraftForm({ preview, state, draft, onChange }: DraftFormProps): ReactNode {
  const verdict = draft.withPass ? preview?.verdict : null;
  return (
    <>
      <Field label="Note to the author">
        <Textarea
          rows={3}
          maxLength={MAX_NOTE}
          placeholder={draft.asSelf ? "It comes first, as you type it." : "It comes first, with your name."}
          value={draft.note}
          onChange={(event) => onChange({ note: event.target.value })}
        />
      </Field>
      {state.draftComments > 0 && (
        <Checkbox
          label={`Include your ${plural(state.draftComments, "comment")}`}
          checked={draft.withComments}
          onCheckedChange={(on) => onChange({ withComments: on === true })}
        />
      )}
      {state.action !== null && (
        <div className="flex flex-wrap items-center justify-between gap-2">
          <Checkbox
            label="Include the AI review"
            checked={draft.withPass}
            onCheckedChange={(on) => onChange({ withPass: on === true })}
          />
          {verdict && <VerdictBadge verdict={verdict} />}
        </div>
      )}
      {preview && verdict && (
        <>
          {preview.walkthrough && (
            <WalkthroughChoice walkthrough={preview.walkthrough} draft={draft} onChange={onChange} />
          )}
          <Checkbox
            label="Inline only what is up front, and fold the rest"
            checked={(draft.layout ?? preview.layout) === "up_front_inline"}
            onCheckedChange={(on) => onChange({ layout: on === true ? "up_front_inline" : "all_inline" })}
          />
          <FindingPicker candidates={preview.candidates} draft={draft} onChange={onChange} />
        </>
      )}
    </>
  );
}
