"use client";

import type { ReactNode } from "react";
import { AXIS_NAMES } from "@/components/axes/labels";
import { Checkbox } from "@/components/ui/checkbox";
import { GATES, type Gate } from "@/lib/review/axes/axis";

const WHEN: Record<Gate, string> = {
  api_contract: "a breaking change is not approved",
  visual: "an image changed, where the repository configures it",
  secrets: "an added line holds a secret",
  test_gap: "no test refers to a changed file",
  correctness: "a P0 of this category is live",
  security: "a P0 of this category is live",
  performance: "a P0 of this category is live",
  static_analysis: "a linter reports an error on a changed line",
};

export function GatesField(props: { gates: Gate[]; disabled: boolean; onChange(gates: Gate[]): void }): ReactNode {
  const { gates, disabled, onChange } = props;
  return (
    <fieldset className="mt-6" disabled={disabled}>
      <legend className="font-medium">Gated axes</legend>
      <p className="mb-2 text-muted">
        One that fails forces Block, and one that could not be checked forces Hold. Coverage is always gated.
      </p>
      <div className="flex flex-col gap-1.5">
        {GATES.map((gate) => (
          <Checkbox
            key={gate}
            checked={gates.includes(gate)}
            onCheckedChange={(on) => onChange(GATES.filter((it) => (it === gate ? on : gates.includes(it))))}
            label={
              <span>
                {AXIS_NAMES[gate]} <span className="text-xs text-muted">fails when {WHEN[gate]}</span>
              </span>
            }
          />
        ))}
      </div>
    </fieldset>
  );
}
