"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { apiOf } from "@/lib/model/config";
import { PROVIDERS } from "@/lib/model/providers";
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
      description="Any model that can call tools. The code under review is sent to its provider."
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
  const { label, speaksMessages } = PROVIDERS[settings.provider];
  const key = source === "settings" ? "Stored encrypted" : "From the environment";
  const options = [
    speaksMessages ? "Messages" : API_NAMES[apiOf(settings)],
    `${settings.effort ?? "default"} effort`,
    settings.contextTokens ? `${plural(settings.contextTokens, "token")} of context` : "automatic context size",
  ];
  const facts: [string, string][] = [
    ["Provider", [label, settings.region, settings.project].filter(Boolean).join(" · ")],
    ["Endpoint", settings.baseUrl],
    ["Model", settings.model || "Chosen from the endpoint’s list"],
    settings.cloudCredentials ? ["Credentials", "The server’s own"] : ["Key", hasSecret ? key : "None"],
    ["Options", options.join(" · ")],
  ];
  return usedBy ? [...facts, ["Used by", usedBy.join(", ") || "No agent yet. Choose it under Agents."]] : facts;
}
