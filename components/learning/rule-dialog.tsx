"use client";

import type { ReactNode } from "react";
import { useDraft } from "@/components/data/use-draft";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { Finding } from "@/lib/review/finding";
import { ruleMayFold } from "@/lib/review/fold";
import { governs, ruleDraftSchema, type RuleDraft } from "@/lib/review/learned-rule";

interface RuleDialogProps {
  title: string;
  draftName: string;
  repository: string;
  initial: RuleDraft;
  /** The finding that a new rule is made of. */
  source?: Finding;
  command: { isPending: boolean; error: Error | null };
  onSave(draft: RuleDraft): Promise<unknown>;
  onClose(): void;
}

export function RuleDialog({
  title,
  draftName,
  repository,
  initial,
  source,
  command,
  onSave,
  onClose,
}: RuleDialogProps): ReactNode {
  const draft = useDraft(draftName, { text: initial.text, lines: initial.paths.join("\n") });
  const { text, lines } = draft.value;
  const paths = lines.split("\n");
  const scope = ruleDraftSchema.shape.paths.safeParse(paths).data;

  return (
    <FormDialog
      title={title}
      description={`Later reviews of ${repository} fold what this rule covers under More findings. A rule never folds a P0 or a security finding.`}
      submitLabel="Save rule"
      command={command}
      draft={draft}
      onSubmit={() => draft.clearAfter(onSave({ text, paths }))}
      onClose={onClose}
    >
      {source && !ruleMayFold(source) && (
        <Notice tone="warning">
          This is a {source.priority === "P0" ? "P0" : "security finding"}, so another like it will not be folded.
        </Notice>
      )}
      <Field label="Rule" hint="Reviewers are given these words. Say what to leave alone, and why.">
        <Textarea required value={text} onChange={({ target }) => draft.change({ text: target.value })} />
      </Field>
      <Field
        label="Paths"
        hint="One folder, file or pattern per line, as in .gitignore. Leave it empty for every file."
      >
        <Textarea
          {...VERBATIM}
          rows={2}
          className="font-mono"
          value={lines}
          onChange={({ target }) => draft.change({ lines: target.value })}
        />
      </Field>
      {source && scope && !governs({ paths: scope }, source.path) && (
        <Notice tone="warning">
          These paths leave out {source.path ?? "findings with no file, such as this one"}.
        </Notice>
      )}
    </FormDialog>
  );
}
