import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import type { Definition } from "@/lib/review/pipelines/definition";

interface InputFieldsProps {
  inputs: Definition["inputs"];
  /** The input that is given in another way. */
  except?: string;
  values: Record<string, string>;
  onChange(values: Record<string, string>): void;
}

export function InputFields({ inputs, except, values, onChange }: InputFieldsProps): ReactNode {
  return Object.entries(inputs)
    .filter(([name]) => name !== except)
    .map(([name, { description, default: fallback }]) => (
      <Field key={name} label={name} hint={description}>
        <Textarea
          rows={name === "ticket" ? 6 : 2}
          required={fallback === undefined}
          placeholder={fallback}
          value={Object.hasOwn(values, name) ? values[name] : ""}
          onChange={({ target }) => onChange({ ...values, [name]: target.value })}
        />
      </Field>
    ));
}
