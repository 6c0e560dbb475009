import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import type { Definition } from "@/lib/review/pipelines/definition";
import type { Bind } from "./use-typed";

/** Apart from the form's other fields, whatever the input is called. */
const fieldOf = (input: string): string => `input:${input}`;

/** What was typed for the inputs that the pipeline has now. */
export function inputsIn(typed: Record<string, string>, inputs: Definition["inputs"]): Record<string, string> {
  return Object.fromEntries(
    Object.keys(inputs).flatMap((name) => {
      const text = typed[fieldOf(name)];
      return text ? [[name, text]] : [];
    }),
  );
}

interface InputFieldsProps {
  inputs: Definition["inputs"];
  /** The input that is given in another way. */
  except?: string;
  bind: Bind;
}

export function InputFields({ inputs, except, bind }: InputFieldsProps): ReactNode {
  return Object.entries(inputs)
    .filter(([name]) => name !== except)
    .map(([name, { description, default: fallback }]) => (
      <Field key={name} label={name} hint={description}>
        <Textarea
          rows={name === "ticket" ? 6 : 2}
          required={fallback === undefined}
          placeholder={fallback}
          {...bind(fieldOf(name))}
        />
      </Field>
    ));
}
