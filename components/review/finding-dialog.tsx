"use client";

import { useState, type ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select, Textarea } from "@/components/ui/input";
import { CATEGORIES, KINDS, PRIORITIES, claimSchema, type Claim } from "@/lib/review/finding";
import { labelOf } from "./labels";

export interface FindingDraft extends Claim {
  suggestedCode: string | null;
}

interface FindingDialogProps {
  title: string;
  description: string;
  submitLabel: string;
  initial: FindingDraft;
  /** The code that a suggestion would replace; null where none can be made. */
  replaceable: string | null;
  /** Resolves to whether it was stored. If not, the dialog stays open with what was typed. */
  onSubmit(draft: FindingDraft): Promise<boolean>;
  onClose(): void;
  actions?: ReactNode;
  /** Further fields, after the details. */
  children?: ReactNode;
}

export function FindingDialog(props: FindingDialogProps): ReactNode {
  const { initial, replaceable, onClose } = props;
  const [suggestedCode, setSuggestedCode] = useState(initial.suggestedCode);
  const [saving, setSaving] = useState(false);

  async function submit(form: HTMLFormElement): Promise<void> {
    const fields = Object.fromEntries(new FormData(form));
    const claim = claimSchema.parse({ ...fields, confidence: Number(fields.confidence) / 100 });
    setSaving(true);
    if (await props.onSubmit({ ...claim, suggestedCode: replaceable === null ? null : suggestedCode })) onClose();
    setSaving(false);
  }

  return (
    <FormDialog
      size="lg"
      title={props.title}
      description={<span className="font-mono text-xs wrap-anywhere">{props.description}</span>}
      submitLabel={props.submitLabel}
      command={{ isPending: saving, error: null }}
      actions={props.actions}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="Title">
        <Input name="title" required pattern=".*\S.*" maxLength={300} autoComplete="off" defaultValue={initial.title} />
      </Field>
      <Field label="Details" hint="Markdown. Say on what input it fails, and with what result.">
        <Textarea name="body" rows={5} maxLength={100_000} defaultValue={initial.body} />
      </Field>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        <Choice name="priority" options={PRIORITIES} initial={initial.priority} />
        <Choice name="kind" options={KINDS} initial={initial.kind} />
        <Choice name="category" options={CATEGORIES} initial={initial.category} />
        <Field label="Confidence (%)">
          <Input
            name="confidence"
            type="number"
            required
            min={0}
            max={100}
            step="any"
            defaultValue={Number((initial.confidence * 100).toFixed(4))}
          />
        </Field>
      </div>
      {props.children}
      {replaceable !== null && (
        <Checkbox
          label="Suggest a change"
          checked={suggestedCode !== null}
          onCheckedChange={(checked) => setSuggestedCode(checked ? (initial.suggestedCode ?? replaceable) : null)}
        />
      )}
      {replaceable !== null && suggestedCode !== null && (
        <Field label="Suggested code" hint="It replaces the lines whole. Leave it empty to delete them.">
          <Textarea
            value={suggestedCode}
            onChange={(event) => setSuggestedCode(event.target.value)}
            wrap="off"
            spellCheck={false}
            className="font-mono text-xs/5"
          />
        </Field>
      )}
    </FormDialog>
  );
}

function Choice({ name, options, initial }: { name: string; options: readonly string[]; initial: string }): ReactNode {
  return (
    <Field label={labelOf(name)}>
      <Select name={name} defaultValue={initial}>
        {options.map((option) => (
          <option key={option} value={option}>
            {labelOf(option)}
          </option>
        ))}
      </Select>
    </Field>
  );
}
