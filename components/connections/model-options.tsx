"use client";

import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input, Select, VERBATIM } from "@/components/ui/input";
import { modelFieldsSchema } from "@/lib/model/config";
import { defaultBaseUrl, PROVIDERS } from "@/lib/model/providers";
import { EffortField } from "./effort-field";
import { isAsked, type ModelFieldsProps } from "./model-fields";

export const API_NAMES = { auto: "Automatic", chat: "Chat Completions", responses: "Responses" };

export function ModelOptions({ fields, onChange }: ModelFieldsProps): ReactNode {
  const { provider, baseUrl, region, api, effort, context } = fields;
  const hasOwnAddress = !isAsked("baseUrl", fields);
  return (
    <Disclosure
      summary="More options"
      defaultOpen={api !== "auto" || effort !== null || context !== "" || (hasOwnAddress && baseUrl !== "")}
    >
      <div className="grid gap-4 sm:grid-cols-2">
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
        {hasOwnAddress && (
          <Field label="Endpoint" hint="Only for a gateway or a private address. The key goes there.">
            <Input
              {...VERBATIM}
              inputMode="url"
              placeholder={defaultBaseUrl(provider, region.trim())}
              value={baseUrl}
              onChange={(event) => onChange({ baseUrl: event.target.value })}
            />
          </Field>
        )}
        {!PROVIDERS[provider].speaksMessages && (
          <Field label="API kind" hint="Automatic uses Responses on OpenAI’s own host only.">
            <Select
              value={api}
              onChange={(event) => onChange({ api: modelFieldsSchema.shape.api.parse(event.target.value) })}
            >
              {Object.entries(API_NAMES).map(([value, name]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </div>
    </Disclosure>
  );
}
