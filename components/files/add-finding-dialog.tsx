"use client";

import { useState, type ReactNode } from "react";
import { useRestoreDraft } from "@/components/comments/use-restore-draft";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { CodeChange } from "@/components/review/code-change";
import { FindingDialog, type FindingDraft } from "@/components/review/finding-dialog";
import { useTriage } from "@/components/review/triage-context";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { DraftComment } from "@/lib/review/draft-comment";
import type { Lines } from "@/lib/review/finding";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import { codeAt } from "./picks";

const BLANK: FindingDraft = {
  title: "",
  body: "",
  suggestedCode: null,
  priority: "P2",
  kind: "bug",
  category: "correctness",
  confidence: 1,
};

const TITLE_LENGTH = 120;

/** A comment's first line is the title. One that is too long for that stays in the details too. */
function findingFrom({ body, suggestedCode }: DraftComment): FindingDraft {
  const [first = "", ...rest] = body.trim().split("\n");
  const fits = first.length <= TITLE_LENGTH && !first.startsWith("```");
  return { ...BLANK, title: first.slice(0, TITLE_LENGTH), body: fits ? rest.join("\n").trim() : body, suggestedCode };
}

interface AddFindingDialogProps {
  passId: string;
  file: DiffFile;
  /** Null for the file as a whole. */
  picked: Lines | null;
  /** The comment that becomes this finding. */
  draft?: DraftComment;
  onClose(): void;
}

export function AddFindingDialog({ passId, file, picked, draft, onClose }: AddFindingDialogProps): ReactNode {
  const { selection, undoStack } = useTriage();
  const { pull } = usePull();
  const add = useCommand("addFinding");
  const remove = useCommand("removeFinding");
  const restoreDraft = useRestoreDraft();
  const deleteDraft = useCommand("deleteDraftComment");
  const [from, setFrom] = useState(String(picked?.start ?? ""));
  const [to, setTo] = useState(String(picked?.end ?? ""));
  const side = picked?.side ?? (file.status === "deleted" ? "base" : "head");
  const lines = from || to ? { side, start: Number(from || to), end: Number(to || from) } : null;
  const originalCode = codeAt(file, lines);

  async function submit({ suggestedCode, ...claim }: FindingDraft): Promise<boolean> {
    const finding = { passId, claim, path: file.path, lines, suggestedCode, replacesDraft: draft?.version };
    const added = await add.mutateAsync(finding).catch(() => null);
    if (!added) return false;
    undoStack.push({
      label: "Finding added",
      subject: claim.title,
      async undo() {
        // In this order, no failure loses the words.
        if (draft) await restoreDraft(draft);
        await remove.mutateAsync({ passId, ...added }).catch((error: unknown) => {
          if (draft) deleteDraft.mutate({ commentId: draft.id });
          throw error;
        });
      },
    });
    selection.reveal(added.findingId);
    return true;
  }

  return (
    <FindingDialog
      draftName={`new-finding:${pull.id}:${draft?.version ?? file.path}`}
      title="Add a finding"
      description={side === "base" ? `${file.path} (old version)` : file.path}
      submitLabel="Add finding"
      initial={draft ? findingFrom(draft) : BLANK}
      replaceable={side === "head" ? originalCode : null}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 items-end gap-3 sm:grid-cols-4">
        <Field label="From line">
          <Input type="number" min={1} value={from} onChange={({ target }) => setFrom(target.value)} />
        </Field>
        <Field label="To line">
          <Input type="number" min={from || 1} value={to} onChange={({ target }) => setTo(target.value)} />
        </Field>
        <p className="col-span-2 text-xs text-muted sm:pb-2">Leave both empty for the file as a whole.</p>
      </div>
      <CodeChange place={{ lines, originalCode, suggestedCode: null }} />
    </FindingDialog>
  );
}
