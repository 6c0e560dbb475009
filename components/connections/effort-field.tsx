import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { EFFORTS, type ModelConfig } from "@/lib/model/config";

interface EffortFieldProps {
  value: ModelConfig["effort"];
  onChange(effort: ModelConfig["effort"]): void;
  /** The label of the option that sets no effort. */
  none: string;
}

export function EffortField({ value, onChange, none }: EffortFieldProps): ReactNode {
  return (
    <Field label="Reasoning effort" hint="Each model takes only some of these.">
      <Select
        value={value ?? ""}
        onChange={({ target }) => onChange(EFFORTS.find((effort) => effort === target.value) ?? null)}
      >
        <option value="">{none}</option>
        {EFFORTS.map((effort) => (
          <option key={effort}>{effort}</option>
        ))}
      </Select>
    </Field>
  );
}
