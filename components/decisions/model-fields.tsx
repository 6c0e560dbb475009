"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { Input, Select, VERBATIM } from "@/components/ui/input";

export interface ModelChoice {
  endpoint: string | null;
  model: string | null;
}

/** Another endpoint or model for one lens or advisor. Left alone, it runs on the conversation's own. */
export function ModelFields({
  of,
  choice,
  onChange,
}: {
  of: string;
  choice: ModelChoice;
  onChange(choice: ModelChoice): void;
}): ReactNode {
  const endpoints = useAppQuery("getAgents", {}, { live: false }).data?.endpoints ?? [];
  return (
    <div className="flex gap-2">
      {endpoints.length > 1 && (
        <Select
          aria-label={`Endpoint for ${of}`}
          className="w-32 shrink-0"
          value={choice.endpoint ?? ""}
          onChange={({ target }) => onChange({ endpoint: target.value || null, model: null })}
        >
          {endpoints.map(({ name }) => (
            <option key={name ?? ""} value={name ?? ""}>
              {name ?? "Default"}
            </option>
          ))}
        </Select>
      )}
      <Input
        {...VERBATIM}
        aria-label={`Model for ${of}`}
        className="w-44"
        placeholder={choice.endpoint ? "The endpoint’s model" : "The lead’s model"}
        value={choice.model ?? ""}
        onChange={({ target }) => onChange({ endpoint: choice.endpoint, model: target.value.trim() || null })}
      />
    </div>
  );
}
