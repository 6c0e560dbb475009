"use client";

import { useMemo, useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { CodeChange } from "@/components/review/code-change";
import { FindingDialog, type FindingDraft } from "@/components/review/finding-dialog";
import { useTriage } from "@/components/review/triage-context";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { numberedLines } from "@/lib/review/diff";
import type { Lines } from "@/lib/review/finding";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import { numberOn } from "./picks";

const BLANK: FindingDraft = {
  title: "",
  body: "",
  suggestedCode: null,
  priority: "P2",
  kind: "bug",
  category: "correctness",
  confidence: 1,
};

interface AddFindingDialogProps {
  passId: string;
  file: DiffFile;
  /** Null for the file as a whole. */
  picked: Lines | null;
  onClose(): void;
}

export function AddFindingDialog({ passId, file, picked, onClose }: AddFindingDialogProps): ReactNode {
  const { selection, undoStack } = useTriage();
  const { pull } = usePull();
  const add = useCommand("addFinding");
  const remove = useCommand("removeFinding");
  const [from, setFrom] = useState(String(picked?.start ?? ""));
  const [to, setTo] = useState(String(picked?.end ?? ""));
  const side = picked?.side ?? (file.status === "deleted" ? "base" : "head");
  const lines = from || to ? { side, start: Number(from || to), end: Number(to || from) } : null;

  const rows = useMemo(() => (file.hunks ?? []).flatMap(numberedLines), [file]);
  const quoted = rows.filter((row) => {
    const number = numberOn(side, row);
    return lines && number !== null && lines.start <= number && number <= lines.end;
  });
  const allShown = lines && quoted.length > 0 && quoted.length === lines.end - lines.start + 1;
  const originalCode = allShown ? quoted.map(({ text }) => text).join("\n") : null;

  async function submit({ suggestedCode, ...claim }: FindingDraft): Promise<boolean> {
    const added = await add.mutateAsync({ passId, claim, path: file.path, lines, suggestedCode }).catch(() => null);
    if (!added) return false;
    undoStack.push({
      label: "Finding added",
      subject: claim.title,
      undo: () => remove.mutateAsync({ passId, ...added }),
    });
    selection.reveal(added.findingId);
    return true;
  }

  return (
    <FindingDialog
      draftName={`new-finding:${pull.id}:${file.path}`}
      title="Add a finding"
      description={side === "base" ? `${file.path} (old version)` : file.path}
      submitLabel="Add finding"
      initial={BLANK}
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
