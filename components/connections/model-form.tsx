"use client";

import { useState, type FocusEvent, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { OPENAI_BASE_URL } from "@/lib/model/providers";
import type { Connections } from "@/lib/services/connections/get-connections";
import type { FormFrame } from "./connection-card";
import { ConnectionForm } from "./connection-form";
import { ModelOptions, type Options } from "./model-options";
import { ModelPicker } from "./model-picker";
import { ModelTestOutcome } from "./test-outcomes";
import { parseTokenCount } from "./token-count";

/** The default model connection, or an additional one. */
export type ShownEndpoint = Connections["model"] & Partial<Connections["endpoints"][number]>;

interface Fields extends Options {
  baseUrl: string;
  apiKey: string;
  dropKey: boolean;
  /** Null until a person names a model. The endpoint's default is used meanwhile. */
  model: string | null;
}

function initialFields(connection: ShownEndpoint | undefined): Fields {
  const { baseUrl = OPENAI_BASE_URL, model, api = "auto", effort = null, contextTokens } = connection?.settings ?? {};
  return { baseUrl, apiKey: "", dropKey: false, model: model || null, api, effort, context: `${contextTokens ?? ""}` };
}

/** Without a `connection`, the form adds a new endpoint. */
export function ModelForm({ connection, onSaved, onCancel }: FormFrame & { connection?: ShownEndpoint }): ReactNode {
  const [fields, setFields] = useState(() => initialFields(connection));
  const [newName, setNewName] = useState("");
  const save = useCommand(connection ? "saveModelConnection" : "addModelConnection", {
    toastErrors: false,
    onSuccess: onSaved,
  });
  const test = useCommand("testModelConnection", { toastErrors: false });
  const listing = useCommand("listEndpointModels", { toastErrors: false });

  const { baseUrl, apiKey, api, effort } = fields;
  const name = connection?.name;
  const hasSavedKey = connection?.source === "settings" && connection.hasSecret;
  const keepKey = hasSavedKey && !fields.dropKey;
  const model = fields.model ?? listing.data?.defaultModel ?? "";
  const draft = { name, baseUrl, apiKey, keepKey, model, api, effort, contextTokens: parseTokenCount(fields.context) };
  const list = (): void => listing.mutate({ name, baseUrl, apiKey, keepKey });

  function change(changed: Partial<Fields>): void {
    setFields({ ...fields, ...changed });
    test.reset();
    if (save.error) save.reset();
    if ("baseUrl" in changed || "apiKey" in changed) listing.reset();
  }

  /**
   * Lists the models when the key field loses focus, unless a button is being clicked: the result could move the
   * button.
   */
  function listOnceKeyed({ relatedTarget }: FocusEvent): void {
    const mayAnswer = apiKey !== "" || keepKey || baseUrl !== OPENAI_BASE_URL;
    if (listing.isIdle && mayAnswer && !(relatedTarget instanceof HTMLButtonElement)) list();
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
      <Field label="Endpoint" hint="OpenAI, Azure, OpenRouter, or a local server such as http://localhost:11434/v1.">
        <Input
          {...VERBATIM}
          inputMode="url"
          value={baseUrl}
          onChange={(event) => change({ baseUrl: event.target.value })}
        />
      </Field>
      <Field label="API key" hint="Stored encrypted and never shown again. A local server may need none.">
        <Input
          {...VERBATIM}
          type="password"
          placeholder={
            keepKey && baseUrl === connection?.settings?.baseUrl ? "Saved. Leave empty to keep it." : undefined
          }
          value={apiKey}
          onChange={(event) => change({ apiKey: event.target.value })}
          onBlur={listOnceKeyed}
        />
      </Field>
      {hasSavedKey && !apiKey && (
        <Checkbox
          label="Forget the saved key and use none"
          checked={fields.dropKey}
          onCheckedChange={(checked) => change({ dropKey: checked === true })}
        />
      )}
      <ModelPicker value={model} onChange={(model) => change({ model })} listing={listing} onList={list} />
      <ModelOptions options={fields} onChange={change} />
    </ConnectionForm>
  );
}
