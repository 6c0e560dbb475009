"use client";

import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, VERBATIM } from "@/components/ui/input";
import type { Rates } from "@/lib/review/cost/prices";
import type { PriceRow } from "@/lib/services/settings/prices";
import { parseDollars } from "./dollars";
import { PRICE_PARTS } from "./price-table";

interface PriceDialogProps {
  model: string;
  /** Absent while one is being added. */
  row?: PriceRow;
  onClose(): void;
}

export function PriceDialog({ model: initialModel, row, onClose }: PriceDialogProps): ReactNode {
  const [model, setModel] = useState(initialModel);
  const [typed, setTyped] = useState<Partial<Record<keyof Rates, string>>>({});
  const set = useCommand("setPrice", { toastErrors: false, onSuccess: onClose });
  const reset = useCommand("resetPrices", { onSuccess: onClose });
  const textOf = (part: keyof Rates): string => typed[part] ?? `${row?.price?.[part] ?? ""}`;
  const removing = set.variables?.price === null;

  function save(): void {
    const [input, output, cachedInput, cacheWrite] = (["input", "output", "cachedInput", "cacheWrite"] as const).map(
      (part) => parseDollars(textOf(part)) ?? undefined,
    );
    set.mutate({ model, price: { input: input ?? NaN, output: output ?? NaN, cachedInput, cacheWrite } });
  }

  const actions = (
    <div className="-ml-3 flex">
      {row?.price && row.origin !== "other_name" && (
        <Button variant="ghost" loading={set.isPending && removing} onClick={() => set.mutate({ model, price: null })}>
          Remove
        </Button>
      )}
      {row?.origin === "changed" && (
        <Button variant="ghost" loading={reset.isPending} onClick={() => reset.mutate({ model })}>
          Reset to list price
        </Button>
      )}
    </div>
  );
  return (
    <FormDialog
      size="sm"
      title={row ? `Price of ${row.model}` : "Add a price"}
      description="In US dollars per million tokens, for a request of any length. A model that costs nothing has the price 0."
      submitLabel="Save"
      command={{ isPending: set.isPending && !removing, error: set.error }}
      actions={actions}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-4">
        {!row && (
          <Field
            label="Model"
            hint="It also covers the name behind a vendor’s prefix, and its dated snapshots."
            className="col-span-2"
          >
            <Input {...VERBATIM} value={model} onChange={(event) => setModel(event.target.value)} />
          </Field>
        )}
        {PRICE_PARTS.map(({ part, label, optional }) => (
          <Field key={part} label={label}>
            <Input
              {...VERBATIM}
              inputMode="decimal"
              required={!optional}
              placeholder={optional ? "Same as input" : undefined}
              value={textOf(part)}
              onChange={(event) => setTyped({ ...typed, [part]: event.target.value })}
            />
          </Field>
        ))}
      </div>
    </FormDialog>
  );
}
