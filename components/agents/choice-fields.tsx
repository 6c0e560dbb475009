"use client";

import type { ReactNode } from "react";
import { EffortField } from "@/components/connections/effort-field";
import { ModelPicker } from "@/components/connections/model-picker";
import { useCommand } from "@/components/data/use-command";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import type { EndpointView } from "@/lib/services/agents/get-agents";
import type { ModelChoice } from "@/lib/services/agents/model-choice";

interface ChoiceFieldsProps {
  choice: ModelChoice;
  endpoints: EndpointView[];
  onChange(choice: ModelChoice): void;
}

export function ChoiceFields({ choice, endpoints, onChange }: ChoiceFieldsProps): ReactNode {
  const listing = useCommand("listAgentModels", { toastErrors: false });
  const endpoint = endpoints.find(({ name }) => name === choice.endpoint);

  /** Clears the model and effort, which are specific to an endpoint. */
  function moveTo(name: string): void {
    onChange({ endpoint: name || null, model: null, effort: null });
    listing.reset();
  }

  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Endpoint" hint="The code under review is sent to it.">
          <Select value={choice.endpoint ?? ""} onChange={(event) => moveTo(event.target.value)}>
            {endpoints.map(({ name }) => (
              <option key={name ?? ""} value={name ?? ""}>
                {name ?? "Default"}
              </option>
            ))}
          </Select>
        </Field>
        <EffortField
          value={choice.effort}
          onChange={(effort) => onChange({ ...choice, effort })}
          none={endpoint?.effort ? `The endpoint’s (${endpoint.effort})` : "The endpoint’s"}
        />
      </div>
      <ModelPicker
        value={choice.model ?? ""}
        fallback={endpoint?.model}
        onChange={(model) => onChange({ ...choice, model: model || null })}
        listing={listing}
        onList={() => listing.mutate({ endpoint: choice.endpoint })}
      />
    </>
  );
}
