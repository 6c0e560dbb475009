"use client";

import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input, Select, VERBATIM } from "@/components/ui/input";
import { modelConfigSchema, type ModelConfig } from "@/lib/model/config";
import { EffortField } from "./effort-field";

export const API_NAMES = { auto: "Automatic", chat: "Chat Completions", responses: "Responses" };

export interface Options extends Pick<ModelConfig, "api" | "effort"> {
  /** As typed. */
  context: string;
}

export function ModelOptions(props: { options: Options; onChange(change: Partial<Options>): void }): ReactNode {
  const { options, onChange } = props;
  const { api, effort, context } = options;
  return (
    <Disclosure
      summary="API, effort and context size"
      defaultOpen={api !== "auto" || effort !== null || context !== ""}
    >
      <div className="grid gap-4 sm:grid-cols-3">
        <Field label="API kind" hint="Automatic uses Responses on OpenAI’s own host only.">
          <Select
            value={api}
            onChange={(event) => onChange({ api: modelConfigSchema.shape.api.parse(event.target.value) })}
          >
            {Object.entries(API_NAMES).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <EffortField value={effort} onChange={(effort) => onChange({ effort })} none="The model’s default" />
        <Field label="Context size" hint="In tokens. A larger diff is read in parts.">
          <Input
            {...VERBATIM}
            inputMode="numeric"
            placeholder="Automatic"
            value={context}
            onChange={(event) => onChange({ context: event.target.value })}
          />
        </Field>
      </div>
    </Disclosure>
  );
}
