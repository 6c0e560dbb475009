"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { apiOf, contextTokensOf } from "@/lib/model/config";
import { plural } from "@/lib/util/format";
import { ConnectionCard } from "./connection-card";
import { ModelForm, type ShownEndpoint } from "./model-form";
import { API_NAMES } from "./model-options";
import { ModelTestOutcome } from "./test-outcomes";

export function ModelCard({ title, connection }: { title: ReactNode; connection: ShownEndpoint }): ReactNode {
  const test = useCommand("testModelConnection", { toastErrors: false });
  return (
    <ConnectionCard
      kind="model"
      title={title}
      description="Any OpenAI-compatible endpoint whose model can call tools. The code under review is sent to it."
      connection={connection}
      facts={factsOf(connection)}
      test={test}
      testOutcome={<ModelTestOutcome test={test} />}
      form={(frame) => <ModelForm {...frame} connection={connection} />}
    />
  );
}

function factsOf({ settings, source, hasSecret, usedBy }: ShownEndpoint): [string, string][] {
  if (!settings) return [];
  const config = { ...settings, apiKey: null };
  const key = source === "settings" ? "Stored encrypted" : "From OPENAI_API_KEY";
  const options = [
    API_NAMES[apiOf(config)],
    `${settings.effort ?? "default"} effort`,
    `${plural(contextTokensOf(config), "token")} of context`,
  ];
  const facts: [string, string][] = [
    ["Endpoint", settings.baseUrl],
    ["Model", settings.model || "The best that the endpoint lists"],
    ["API key", hasSecret ? key : "None"],
    ["Options", options.join(" · ")],
  ];
  return usedBy ? [...facts, ["Used by", usedBy.join(", ") || "No agent yet. Choose it under Agents."]] : facts;
}
