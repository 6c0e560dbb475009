"use client";

import { useState, type ReactNode } from "react";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { CopyBlock } from "./copy-block";
import { CLIENTS, snippetFor, type ClientName, type Transport } from "./snippets";

const CLIENT_OPTIONS = CLIENTS.map((value) => ({ value, label: value }));
const TRANSPORT_OPTIONS = (["HTTP", "stdio"] as const).map((value) => ({ value, label: value }));

const HINTS: Record<Transport, string> = {
  HTTP: "The client talks to this server directly. There is nothing to install.",
  stdio:
    "Needs the control-center command on that machine. It adds review_local_changes, which reviews uncommitted work there with the model in OPENAI_API_KEY, ANTHROPIC_API_KEY or OPENAI_BASE_URL.",
};

export function ClientSetup({ serverUrl, token }: { serverUrl: string; token: string }): ReactNode {
  const [client, setClient] = useState<ClientName>("Claude Code");
  const [transport, setTransport] = useState<Transport>("HTTP");
  const { where, text } = snippetFor(client, transport, serverUrl, token);
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap justify-between gap-2">
        <SegmentedControl<ClientName> label="Client" value={client} options={CLIENT_OPTIONS} onChange={setClient} />
        <SegmentedControl<Transport>
          label="Transport"
          value={transport}
          options={TRANSPORT_OPTIONS}
          onChange={setTransport}
        />
      </div>
      <CopyBlock caption={where} text={text} />
      <p className="text-xs/4.5 text-muted">{HINTS[transport]}</p>
    </div>
  );
}
