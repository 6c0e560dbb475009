"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { findingEditSchema, type Finding, type FindingEdit } from "@/lib/review/finding";
import { FindingDialog, type FindingDraft } from "./finding-dialog";
import { placeLabel } from "./labels";

const FIELDS = findingEditSchema.omit({ suggestedFor: true }).keyof().options;

interface EditFindingDialogProps {
  finding: Finding;
  /** Gets the fields that were changed, or null to restore the finding. */
  onSave(change: FindingEdit | null): Promise<boolean>;
  onClose(): void;
}

export function EditFindingDialog({ finding, onSave, onClose }: EditFindingDialogProps): ReactNode {
  /** Only what was changed is laid over the finding, so that rewording it leaves its rating to later rulings. */
  async function save(draft: FindingDraft): Promise<boolean> {
    const changed = FIELDS.filter((field) => draft[field] !== finding[field]);
    if (changed.length === 0) return true;
    const change = Object.fromEntries(changed.map((field) => [field, draft[field]]));
    return onSave(changed.includes("suggestedCode") ? { ...change, suggestedFor: finding.originalCode } : change);
  }

  const restore = (
    <Button variant="ghost" onClick={async () => (await onSave(null)) && onClose()}>
      Restore as filed
    </Button>
  );
  return (
    <FindingDialog
      draftName={`finding:${finding.id}`}
      title="Edit finding"
      description={placeLabel(finding)}
      submitLabel="Save"
      initial={finding}
      replaceable={finding.lines?.side === "head" ? finding.originalCode : null}
      onSubmit={save}
      onClose={onClose}
      actions={finding.edit && restore}
    />
  );
}
