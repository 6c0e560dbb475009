"use client";

import type { ComponentProps, FocusEvent, ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { PROVIDERS, type Provider } from "@/lib/model/providers";
import { isAsked, type ModelFieldsProps } from "./model-fields";

const ENDPOINT_HINTS: Partial<Record<Provider, string>> = {
  azure: "The resource’s address, such as https://my-resource.openai.azure.com.",
  ollama: "Where Ollama listens, as seen from the machine that runs Control Center.",
  other: "The API’s base URL, such as https://api.mistral.ai/v1 or http://localhost:8000/v1.",
};

interface ProviderFieldsProps extends ModelFieldsProps {
  /** The saved key would be accepted for what the form now says. */
  keyIsKept: boolean;
  /** The focus left the last of these fields. */
  onDone(event: FocusEvent): void;
}

/** Where the chosen provider is, and how to sign in to it. */
export function ProviderFields({ fields, onChange, keyIsKept, onDone }: ProviderFieldsProps): ReactNode {
  const { provider, savedKey } = fields;
  const { keyLabel, needsKey } = PROVIDERS[provider];
  const isAws = provider === "bedrock";
  const asksKey = isAsked("apiKey", fields);
  const input = (
    field: "baseUrl" | "region" | "project" | "accessKeyId" | "apiKey",
    props: ComponentProps<"input"> = {},
  ): ReactNode => (
    <Input
      {...VERBATIM}
      {...props}
      value={fields[field]}
      onChange={({ target }) => onChange({ [field]: target.value })}
    />
  );
  return (
    <>
      {isAsked("baseUrl", fields) && (
        <Field label="Endpoint" hint={ENDPOINT_HINTS[provider]}>
          {input("baseUrl", { inputMode: "url", onBlur: asksKey ? undefined : onDone })}
        </Field>
      )}
      {isAsked("region", fields) && (
        <Field label="Region" hint={isAws ? "Such as us-east-1." : "Such as global or us-east5."}>
          {input("region")}
        </Field>
      )}
      {isAsked("project", fields) && <Field label="Project ID">{input("project")}</Field>}
      {isAsked("cloudCredentials", fields) && (
        <Checkbox
          label={`Use the server’s own ${isAws ? "AWS" : "Google Cloud"} credentials`}
          checked={fields.cloudCredentials}
          onCheckedChange={(checked) => onChange({ cloudCredentials: checked === true })}
        />
      )}
      {isAsked("accessKeyId", fields) && (
        <Field label="Access key ID" hint="Leave it empty if you have a Bedrock API key.">
          {input("accessKeyId")}
        </Field>
      )}
      {asksKey && (
        <Field
          label={keyLabel}
          hint={`Stored encrypted and never shown again.${needsKey ? "" : " A local server may need none."}`}
        >
          {input("apiKey", {
            type: "password",
            placeholder: keyIsKept ? "Saved. Leave empty to keep it." : undefined,
            onBlur: onDone,
          })}
        </Field>
      )}
      {asksKey && savedKey !== "none" && !fields.apiKey && (!needsKey || fields.baseUrl !== "") && (
        <Checkbox
          label="Forget the saved key and use none"
          checked={savedKey === "forget"}
          onCheckedChange={(checked) => onChange({ savedKey: checked === true ? "forget" : "keep" })}
        />
      )}
    </>
  );
}
