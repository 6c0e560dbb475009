"use client";

import { useState, type ReactNode } from "react";
import { FactList } from "@/components/ui/fact-list";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { Message } from "@/lib/ports/model";
import { traceRef } from "@/lib/review/replay/case";
import type { AgentRunView } from "@/lib/services/runs/agent-run-view";
import { Transcript } from "./transcript";

const LAYERS = [
  { value: "transcript", label: "Provider transcript" },
  { value: "calls", label: "Working trace" },
  { value: "stored", label: "Durable session" },
] as const;

/** What the model was sent and said, the tools that it called, and what was stored. */
export function TraceLayers({ run, messages }: { run: AgentRunView; messages: Message[] }): ReactNode {
  const [layer, setLayer] = useState<(typeof LAYERS)[number]["value"]>("transcript");
  const calls = messages.flatMap((message): Message[] =>
    message.role === "assistant" ? [{ ...message, text: "" }] : message.role === "tool" ? [message] : [],
  );
  const stored = {
    Reference: traceRef(run.id),
    Step: run.node,
    Task: run.task,
    "Stored messages": messages.length,
    Outcome: run.outcome ? JSON.stringify(run.outcome) : "None yet",
  };
  return (
    <>
      <SegmentedControl<typeof layer>
        label="Layer"
        className="shrink-0 self-start"
        options={LAYERS}
        value={layer}
        onChange={setLayer}
      />
      {layer === "stored" ? (
        <FactList facts={Object.entries(stored)} className="grid-cols-[7rem_1fr] [&>dd]:font-mono [&>dd]:text-xs/5" />
      ) : (
        <Transcript key={layer} messages={layer === "calls" ? calls : messages} />
      )}
    </>
  );
}
