"use client";

import { useState, type ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select, Textarea } from "@/components/ui/input";
import {
  EVOLUTION_STEPS,
  hasStep,
  LATER_STEPS,
  nodeSchema,
  STEP_TYPES,
  type Graph,
  type StepType,
} from "@/lib/review/graph";
import { REVIEWER_ROLES } from "@/lib/review/levels";
import { parsePipeline } from "@/lib/review/pipelines/definition";
import { addStep } from "@/lib/review/pipelines/edit";
import { outputsOf } from "@/lib/review/pipelines/mistakes";
import { STEP_KINDS, type StepField } from "@/lib/review/pipelines/step-kinds";
import { splitList } from "./trigger-words";
import { useTyped } from "./use-typed";

const TEXTS: Record<Exclude<StepField, "agent">, { label: string; hint: string; rows: number }> = {
  prompt: {
    label: "Prompt",
    hint: "{{name}} stands for an input, and {{steps.id}} for what an earlier step said.",
    rows: 3,
  },
  paths: { label: "Files", hint: "Globs, with commas between them. None means every file.", rows: 1 },
  routes: { label: "Routes", hint: "One on each line, as in docs: only documentation changes.", rows: 3 },
  body: {
    label: "Comment",
    hint: "Markdown, with {{verdict}}, {{findings}}, {{walkthrough}}, inputs and {{steps.id}}.",
    rows: 3,
  },
};

interface StepDialogProps {
  pipeline: string;
  yaml: string;
  graph: Graph;
  onAdd(yaml: string): void;
  onClose(): void;
}

export function StepDialog({ pipeline, yaml, graph, onAdd, onClose }: StepDialogProps): ReactNode {
  const [draft, bind] = useTyped(`step:${pipeline}`, { type: "reviewer", agent: "security" });
  const typed = draft.value;
  const types = STEP_TYPES.filter(
    (each) => !EVOLUTION_STEPS.some((it) => it === each) && (STEP_KINDS[each].repeats ?? !hasStep(graph, each)),
  );
  const type = types.find((each) => each === typed.type) ?? "reviewer";
  const [needs, setNeeds] = useState(usualNeeds(graph, type));
  const [error, setError] = useState<Error | null>(null);
  const { does, required = [], optional = [] } = STEP_KINDS[type];
  const fields = [...required, ...optional];
  const conditions = graph.nodes
    .filter(({ id }) => needs.includes(id))
    .flatMap((node) => outputsOf(node).map((output) => `${node.id}=${output}`));

  function submit(): void {
    const given = fields.flatMap((field) =>
      typed[field]?.trim() ? [[field, valueOf(field, typed[field])] as const] : [],
    );
    const when = conditions.find((condition) => condition === typed.when);
    const added = addStep(yaml, graph, { id: typed.id?.trim() ?? "", type, needs, when, ...Object.fromEntries(given) });
    const { mistakes } = parsePipeline(added);
    if (mistakes) return setError(new Error(mistakes.map((mistake) => mistake.replace(/^line \d+: /, "")).join(" ")));
    draft.discard();
    onAdd(added);
  }

  function choose(chosen: StepType): void {
    draft.change({ type: chosen });
    setNeeds(usualNeeds(graph, chosen));
  }

  return (
    <FormDialog
      title="Add a step"
      submitLabel="Add step"
      command={{ isPending: false, error }}
      draft={draft}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="Type" hint={does}>
        <Select value={type} onChange={({ target }) => choose(nodeSchema.shape.type.parse(target.value))}>
          {types.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </Select>
      </Field>
      <Field label="Name">
        <Input required placeholder="migrations" {...bind("id")} />
      </Field>
      {fields.map((field) =>
        field === "agent" ? (
          <Field key={field} label="Agent">
            <Select {...bind(field)}>
              {REVIEWER_ROLES.map((role) => (
                <option key={role}>{role}</option>
              ))}
            </Select>
          </Field>
        ) : (
          <Field key={field} label={TEXTS[field].label} hint={TEXTS[field].hint}>
            <Textarea rows={TEXTS[field].rows} required={required.includes(field)} {...bind(field)} />
          </Field>
        ),
      )}
      <fieldset className="flex flex-wrap gap-x-4 gap-y-1">
        <legend className="mb-1.5 font-medium">After</legend>
        {graph.nodes.map(({ id }) => (
          <Checkbox
            key={id}
            label={id}
            checked={needs.includes(id)}
            onCheckedChange={(checked) => setNeeds(checked ? [...needs, id] : needs.filter((need) => need !== id))}
          />
        ))}
      </fieldset>
      {conditions.length > 0 && (
        <Field label="Only if">
          <Select {...bind("when")}>
            <option value="">Always</option>
            {conditions.map((condition) => (
              <option key={condition}>{condition}</option>
            ))}
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}

function usualNeeds({ nodes }: Graph, type: StepType): string[] {
  if (type === "coder") return [];
  const readers: StepType[] =
    type === "cross_check" || type === "consolidate" ? ["fan_out", "reviewer", "cross_check"] : [];
  const after = LATER_STEPS.some((later) => later === type) ? ["finalize", "approval"] : ["open", ...readers];
  return nodes.filter((node) => after.includes(node.type)).map(({ id }) => id);
}

function valueOf(field: StepField, typed: string): string | string[] | Record<string, string> {
  if (field === "paths") return typed.split("\n").flatMap(splitList);
  if (field !== "routes") return typed;
  const lines = typed
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => line.split(":"));
  return Object.fromEntries(lines.map(([name = "", ...rest]) => [name.trim(), rest.join(":").trim()]));
}
