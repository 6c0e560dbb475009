"use client";

import { useState, type FocusEvent, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Field } from "@/components/ui/field";
import { Input, Select, VERBATIM } from "@/components/ui/input";
import { KEY_DESTINATION, PROVIDER_NAMES, PROVIDERS, type Provider } from "@/lib/model/providers";
import type { Connections } from "@/lib/services/connections/get-connections";
import type { FormFrame } from "./connection-card";
import { ConnectionForm } from "./connection-form";
import { draftOf, fieldsFor, type ModelFields } from "./model-fields";
import { ModelOptions } from "./model-options";
import { ModelPicker } from "./model-picker";
import { ProviderFields } from "./provider-fields";
import { ModelTestOutcome } from "./test-outcomes";

/** The default model connection, or an additional one. */
export type ShownEndpoint = Connections["model"] & Partial<Connections["endpoints"][number]>;

/** For the providers whose model a person must name. Azure's list is its catalogue, not what is deployed. */
const MODEL_HINTS: Partial<Record<Provider, string>> = {
  azure: "The name of your deployment. One that is named after its model has that model’s price.",
  bedrock: "A Claude model’s ID or inference profile, such as us.anthropic.claude-sonnet-5-5.",
  vertex: "A Claude model that the project has enabled, such as claude-sonnet-5-5.",
};

/** Without a `connection`, the form adds a new endpoint. */
export function ModelForm({ connection, onSaved, onCancel }: FormFrame & { connection?: ShownEndpoint }): ReactNode {
  const current = connection?.settings ?? null;
  const startFor = (provider: Provider): ModelFields =>
    fieldsFor(provider, current, connection?.source === "settings" && connection.hasSecret);
  const start = startFor(current?.provider ?? "openai");
  const [fields, setFields] = useState(start);
  const [newName, setNewName] = useState("");
  const save = useCommand(connection ? "saveModelConnection" : "addModelConnection", {
    toastErrors: false,
    onSuccess: onSaved,
  });
  const test = useCommand("testModelConnection", { toastErrors: false });
  const listing = useCommand("listEndpointModels", { toastErrors: false });

  const { provider } = fields;
  const modelHint = MODEL_HINTS[provider];
  const model = fields.model ?? listing.data?.defaultModel ?? "";
  const draft = { ...draftOf(fields), model, name: connection?.name };
  const keyIsKept = fields.savedKey === "keep" && KEY_DESTINATION.every((field) => fields[field] === start[field]);
  const list = (): void => listing.mutate({ ...draft, contextTokens: null });

  function change(changed: Partial<ModelFields>): void {
    setFields({ ...fields, ...changed });
    test.reset();
    if (save.error) save.reset();
    if ([...KEY_DESTINATION, "apiKey"].some((field) => field in changed)) listing.reset();
  }

  /**
   * Lists the models when the last field before them loses focus, unless a button is being clicked: the result could
   * move the button.
   */
  function listOnceKeyed({ relatedTarget }: FocusEvent): void {
    const mayAnswer = fields.apiKey !== "" || keyIsKept || (!PROVIDERS[provider].needsKey && fields.baseUrl !== "");
    if (!modelHint && listing.isIdle && mayAnswer && !(relatedTarget instanceof HTMLButtonElement)) list();
  }

  return (
    <ConnectionForm
      save={save}
      testing={test.isPending}
      testOutcome={<ModelTestOutcome test={test} />}
      onSave={() => save.mutate(connection ? draft : { ...draft, name: newName })}
      onTest={() => {
        save.reset();
        test.mutate({ draft });
      }}
      onCancel={onCancel}
    >
      {!connection && (
        <Field label="Name" hint="How it is listed when you choose an agent’s endpoint.">
          <Input {...VERBATIM} value={newName} onChange={(event) => setNewName(event.target.value)} />
        </Field>
      )}
      <Field label="Provider">
        <Select
          value={provider}
          onChange={({ target }) => change(startFor(PROVIDER_NAMES[target.selectedIndex] ?? provider))}
        >
          {PROVIDER_NAMES.map((name) => (
            <option key={name} value={name}>
              {PROVIDERS[name].label}
            </option>
          ))}
        </Select>
      </Field>
      <ProviderFields fields={fields} onChange={change} keyIsKept={keyIsKept} onDone={listOnceKeyed} />
      {modelHint ? (
        <Field label="Model" hint={modelHint}>
          <Input {...VERBATIM} value={model} onChange={(event) => change({ model: event.target.value })} />
        </Field>
      ) : (
        <ModelPicker value={model} onChange={(model) => change({ model })} listing={listing} onList={list} />
      )}
      <ModelOptions key={provider} fields={fields} onChange={change} />
    </ConnectionForm>
  );
}
