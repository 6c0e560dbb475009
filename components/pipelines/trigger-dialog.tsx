"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { EVENT_WORDS, triggerRuleSchema } from "@/lib/review/pipelines/trigger";
import type { PipelineView } from "@/lib/services/pipelines/get-pipelines";
import { InputFields, inputsIn } from "./input-fields";
import { DRAFT_WORDS, FILTERS, splitList } from "./trigger-words";
import { useTyped } from "./use-typed";
import { WritesNotice } from "./writes-notice";

export function TriggerDialog({ pipeline, onClose }: { pipeline: PipelineView; onClose(): void }): ReactNode {
  const [draft, bind] = useTyped(`trigger:${pipeline.name}`, {
    event: "opened",
    draft: "any",
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  const typed = draft.value;
  const inputs = inputsIn(typed, pipeline.inputs);
  const add = useCommand("addTrigger", { toastErrors: false, onSuccess: onClose });
  const filters = FILTERS.filter(({ name }) => name !== "labels" || typed.event === "labelled");

  function submit(): void {
    const { event, draft: drafts } = triggerRuleSchema.parse({ event: typed.event, draft: typed.draft });
    const lists = Object.fromEntries(filters.map(({ name }) => [name, splitList(typed[name] ?? "")]));
    const rule = { ...lists, event, draft: drafts, inputs, cron: typed.cron, timeZone: typed.timeZone };
    void draft.clearAfter(add.mutateAsync({ pipeline: pipeline.name, rule }));
  }

  return (
    <FormDialog
      title={`Add a trigger to ${pipeline.name}`}
      description="Its runs are started in your name."
      submitLabel="Add trigger"
      command={add}
      draft={draft}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="When">
        <Select {...bind("event")}>{options(EVENT_WORDS)}</Select>
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        {typed.event === "cron" && (
          <>
            <Field label="Schedule" hint="Minute, hour, day, month, weekday.">
              <Input required placeholder="0 9 * * 1-5" className="font-mono" {...bind("cron")} />
            </Field>
            <Field label="Time zone">
              <Input required {...bind("timeZone")} />
            </Field>
          </>
        )}
        {filters.map(({ name, label, example }) => (
          <Field key={name} label={label}>
            <Input placeholder={example} {...bind(name)} />
          </Field>
        ))}
        <Field label="Drafts">
          <Select {...bind("draft")}>{options(DRAFT_WORDS)}</Select>
        </Field>
      </div>
      <p className="text-xs text-muted">
        An empty filter lets all through. Commas separate, <code>*</code> stands for anything, and <code>!</code>{" "}
        excludes.
      </p>
      <InputFields inputs={pipeline.inputs} bind={bind} />
      <WritesNotice writes={pipeline.writes} />
    </FormDialog>
  );
}

function options(words: Record<string, string>): ReactNode {
  return Object.entries(words).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
