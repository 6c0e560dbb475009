"use client";

import { BrainCircuit, UserRoundSearch } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/input";
import { BraintrustDialog } from "./braintrust-dialog";
import { ModelFields, type ModelChoice } from "./model-fields";

export function Composer({ conversationId, busy }: { conversationId: string; busy: boolean }): ReactNode {
  const [text, setText] = useState("");
  const [dialog, setDialog] = useState<"braintrust" | "advisor" | null>(null);
  const send = useCommand("sendMessage", { onSuccess: () => setText("") });
  const canSend = !busy && !send.isPending && text.trim() !== "";
  const submit = (): unknown => canSend && send.mutate({ conversationId, text });
  return (
    <div className="flex flex-col gap-2">
      <Textarea
        aria-label="Message"
        placeholder="Go on with the lead…"
        rows={3}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key, metaKey, ctrlKey }) => key === "Enter" && (metaKey || ctrlKey) && submit()}
      />
      <div className="flex flex-wrap gap-2">
        <Button disabled={busy} onClick={() => setDialog("braintrust")}>
          <BrainCircuit aria-hidden />
          Convene braintrust
        </Button>
        <Button disabled={busy} onClick={() => setDialog("advisor")}>
          <UserRoundSearch aria-hidden />
          Ask an advisor
        </Button>
        <Button variant="primary" className="ml-auto" disabled={!canSend} onClick={submit}>
          Send
        </Button>
      </div>
      {dialog === "braintrust" && <BraintrustDialog conversationId={conversationId} onClose={() => setDialog(null)} />}
      {dialog === "advisor" && <AdvisorDialog conversationId={conversationId} onClose={() => setDialog(null)} />}
    </div>
  );
}

function AdvisorDialog({ conversationId, onClose }: { conversationId: string; onClose(): void }): ReactNode {
  const [text, setText] = useState("Is this the right decision?");
  const [choice, setChoice] = useState<ModelChoice>({ endpoint: null, model: null });
  const ask = useCommand("askAdvisor", { toastErrors: false, onSuccess: onClose });
  return (
    <FormDialog
      title="Ask an advisor"
      description="One outside opinion, from an agent that reads the conversation and took no part in it."
      submitLabel="Ask"
      command={ask}
      onSubmit={() => ask.mutate({ conversationId, text, ...choice })}
      onClose={onClose}
    >
      <Field label="Question">
        <Textarea rows={3} value={text} onChange={({ target }) => setText(target.value)} />
      </Field>
      <ModelFields of="the advisor" choice={choice} onChange={setChoice} />
    </FormDialog>
  );
}
