"use client";

import { useState, type ReactNode } from "react";
import { z } from "zod";
import { useDraft } from "@/components/data/use-draft";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select, Textarea } from "@/components/ui/input";
import { CATEGORIES, KINDS, PRIORITIES, claimSchema, type Claim } from "@/lib/review/finding";
import { labelOf } from "./labels";

export interface FindingDraft extends Claim {
  suggestedCode: string | null;
}

/** The form as it is typed. The code outlasts its tick, so that a slip of the mouse loses nothing. */
const typedSchema = claimSchema.extend({
  title: z.string(),
  body: z.string(),
  confidence: z.string(),
  suggests: z.boolean(),
  code: z.string().nullable(),
});

interface FindingDialogProps {
  draftName: string;
  title: string;
  description: string;
  submitLabel: string;
  initial: FindingDraft;
  /** The code that a suggestion would replace; null where it is not known, or none can be made. */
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
  const { kind, priority, category, title, body } = initial;
  const draft = useDraft(
    props.draftName,
    {
      kind,
      priority,
      category,
      title,
      body,
      confidence: String(Number((initial.confidence * 100).toFixed(4))),
      suggests: initial.suggestedCode !== null,
      code: initial.suggestedCode,
    },
    typedSchema,
  );
  const { value: typed, change } = draft;
  const code = typed.code ?? replaceable ?? "";
  const [saving, setSaving] = useState(false);
  const [refusedCode, setRefusedCode] = useState<string | null>(null);

  async function submit(): Promise<void> {
    if (typed.suggests && code === replaceable) return setRefusedCode(code);
    const confidence = draft.changed.confidence ? Number(typed.confidence) / 100 : initial.confidence;
    const claim = claimSchema.parse({ ...typed, confidence });
    setSaving(true);
    if (await draft.clearAfter(props.onSubmit({ ...claim, suggestedCode: typed.suggests ? code : null }))) onClose();
    setSaving(false);
  }

  return (
    <FormDialog
      size="lg"
      title={props.title}
      description={<span className="font-mono text-xs wrap-anywhere">{props.description}</span>}
      submitLabel={props.submitLabel}
      command={{ isPending: saving, error: null }}
      draft={draft}
      actions={props.actions}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="Title">
        <Input
          required
          pattern=".*\S.*"
          maxLength={300}
          autoComplete="off"
          value={typed.title}
          onChange={({ target }) => change({ title: target.value })}
        />
      </Field>
      <Field label="Details" hint="Markdown. Say on what input it fails, and with what result.">
        <Textarea
          rows={5}
          maxLength={100_000}
          value={typed.body}
          onChange={({ target }) => change({ body: target.value })}
        />
      </Field>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        <Choice
          name="priority"
          options={PRIORITIES}
          value={typed.priority}
          onChange={(priority) => change({ priority })}
        />
        <Choice name="kind" options={KINDS} value={typed.kind} onChange={(kind) => change({ kind })} />
        <Choice
          name="category"
          options={CATEGORIES}
          value={typed.category}
          onChange={(category) => change({ category })}
        />
        <Field label="Confidence (%)">
          <Input
            type="number"
            required
            min={0}
            max={100}
            step="any"
            value={typed.confidence}
            onChange={({ target }) => change({ confidence: target.value })}
          />
        </Field>
      </div>
      {props.children}
      {(replaceable !== null || typed.suggests || typed.code !== null) && (
        <Checkbox
          label="Suggest a change"
          checked={typed.suggests}
          onCheckedChange={(checked) => change({ suggests: checked === true })}
        />
      )}
      {typed.suggests && (
        <Field
          label="Suggested code"
          hint="It replaces the lines whole, indented as you type it. Leave it empty to delete them."
          error={code === refusedCode ? "This is the code as it stands. Change it, or untick the suggestion." : null}
        >
          <Textarea
            value={code}
            onChange={(event) => change({ code: event.target.value })}
            wrap="off"
            spellCheck={false}
            className="font-mono text-xs/5"
          />
        </Field>
      )}
    </FormDialog>
  );
}

interface ChoiceProps<Option> {
  name: string;
  options: readonly Option[];
  value: Option;
  onChange(option: Option): void;
}

function Choice<Option extends string>({ name, options, value, onChange }: ChoiceProps<Option>): ReactNode {
  return (
    <Field label={labelOf(name)}>
      <Select value={value} onChange={({ target }) => onChange(options[target.selectedIndex] ?? value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {labelOf(option)}
          </option>
        ))}
      </Select>
    </Field>
  );
}
