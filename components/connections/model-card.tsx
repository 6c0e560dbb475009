"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { apiOf, contextTokensOf } from "@/lib/model/config";
import { plural } from "@/lib/review/plural";
import type { Connections } from "@/lib/services/connections/get-connections";
import { ConnectionCard } from "./connection-card";
import { ModelForm } from "./model-form";
import { API_NAMES } from "./model-options";
import { ModelTestOutcome } from "./test-outcomes";

export function ModelCard({ title, connection }: { title: ReactNode; connection: Connections["model"] }): ReactNode {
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

function factsOf({ settings, source, hasSecret }: Connections["model"]): [string, string][] {
  if (!settings) return [];
  const config = { ...settings, apiKey: null };
  const key = source === "settings" ? "Stored encrypted" : "From OPENAI_API_KEY";
  const options = [
    API_NAMES[apiOf(config)],
    `${settings.effort ?? "default"} effort`,
    `${plural(contextTokensOf(config), "token")} of context`,
  ];
  return [
    ["Endpoint", settings.baseUrl],
    ["Model", settings.model || "The best that the endpoint lists"],
    ["API key", hasSecret ? key : "None"],
    ["Options", options.join(" · ")],
  ];
}
