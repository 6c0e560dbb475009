"use client";

import { X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { z } from "zod";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { DEFAULT_LENSES, LENS_MENU, MAX_LENSES, type Depth } from "@/lib/review/panels/lenses";
import { ModelFields } from "./model-fields";

const rowSchema = z.object({
  name: z.string(),
  /** Set for a lens that the person writes. */
  asks: z.string().optional(),
  endpoint: z.string().nullable(),
  model: z.string().nullable(),
});
type Row = z.infer<typeof rowSchema>;
const typedSchema = z.object({ chosen: z.array(rowSchema).nullable() });

const MENU = new Map(Object.entries(LENS_MENU));
const DEPTHS = [
  { value: "light", label: "Light" },
  { value: "thorough", label: "Thorough" },
] as const;
const SWITCHES = {
  refuteFirst: "Refute first: each lens assumes that it is flawed",
  advisor: "Have an independent advisor check the synthesis",
  revise: "Write a revised text",
};

const rowOf = (name: string): Row => ({ name, endpoint: null, model: null });

export function BraintrustDialog({ conversationId, onClose }: { conversationId: string; onClose(): void }): ReactNode {
  const [depth, setDepth] = useState<Depth>("light");
  const draft = useDraft(`braintrust:${conversationId}`, { chosen: null }, typedSchema);
  const setChosen = (chosen: Row[]): void => draft.change({ chosen });
  const [switches, setSwitches] = useState<Record<string, boolean>>({});
  const ask = useCommand("askBraintrust", { toastErrors: false, onSuccess: onClose });
  const lenses = draft.value.chosen ?? DEFAULT_LENSES[depth].map(rowOf);
  const adder = (label: string, row: Row): ReactNode => (
    <Button
      key={label}
      size="sm"
      variant="ghost"
      disabled={lenses.length >= MAX_LENSES}
      onClick={() => setChosen([...lenses, row])}
    >
      + {label}
    </Button>
  );
  return (
    <FormDialog
      size="lg"
      title="Convene braintrust"
      description="The conversation is forked once per lens. No fork sees another’s answer."
      submitLabel="Convene"
      command={ask}
      draft={draft}
      onSubmit={() => draft.clearAfter(ask.mutateAsync({ conversationId, depth, lenses, ...switches }))}
      onClose={onClose}
    >
      <div className="flex flex-wrap items-center gap-3">
        <SegmentedControl label="Depth" value={depth} options={DEPTHS} onChange={(next) => setDepth(next)} />
        <span className="text-muted">
          {depth === "light" ? "One round." : "Fresh forks then try to refute the key items."}
        </span>
      </div>
      <div>
        <ul aria-label="Lenses" className="divide-y rounded-md border">
          {lenses.map((row, index) => (
            <LensRow
              key={index}
              row={row}
              onChange={(next) => setChosen(lenses.with(index, next))}
              onRemove={lenses.length > 1 ? () => setChosen(lenses.toSpliced(index, 1)) : null}
            />
          ))}
        </ul>
        <div className="mt-1 flex flex-wrap">
          {[...MENU.keys()].map((name) => adder(name, rowOf(name)))}
          {adder("Your own", { ...rowOf(""), asks: "" })}
        </div>
      </div>
      <div className="flex flex-col gap-1.5">
        {Object.entries(SWITCHES).map(([name, label]) => (
          <Checkbox
            key={name}
            label={label}
            checked={switches[name] ?? false}
            onCheckedChange={(on) => setSwitches({ ...switches, [name]: on === true })}
          />
        ))}
      </div>
    </FormDialog>
  );
}

function LensRow({
  row,
  onChange,
  onRemove,
}: {
  row: Row;
  onChange(row: Row): void;
  onRemove: (() => void) | null;
}): ReactNode {
  const name = row.name || "this lens";
  return (
    <li className="flex flex-wrap items-center gap-2 py-2 pr-1.5 pl-3">
      {row.asks === undefined ? (
        <p className="min-w-0 flex-1 basis-64">
          <span className="font-medium">{row.name}</span>{" "}
          <span className="text-xs text-muted">{MENU.get(row.name)}</span>
        </p>
      ) : (
        <div className="flex flex-1 basis-64 gap-2">
          <Input
            required
            aria-label="Name of the lens"
            placeholder="Name"
            className="w-28 shrink-0"
            value={row.name}
            onChange={({ target }) => onChange({ ...row, name: target.value })}
          />
          <Input
            required
            aria-label="What it asks"
            placeholder="What it asks"
            value={row.asks}
            onChange={({ target }) => onChange({ ...row, asks: target.value })}
          />
        </div>
      )}
      <ModelFields of={name} choice={row} onChange={(choice) => onChange({ ...row, ...choice })} />
      {onRemove && <IconButton icon={X} size="sm" label={`Remove ${name}`} onClick={onRemove} />}
    </li>
  );
}
