"use client";

import { BrainCircuit, UserRoundSearch } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useDraft, useMessageDraft } from "@/components/data/use-draft";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/input";
import { BraintrustDialog } from "./braintrust-dialog";
import { ModelFields, type ModelChoice } from "./model-fields";

export function Composer({ conversationId, busy }: { conversationId: string; busy: boolean }): ReactNode {
  const draft = useMessageDraft(`message:${conversationId}`);
  const { text } = draft.value;
  const [dialog, setDialog] = useState<"braintrust" | "advisor" | null>(null);
  const send = useCommand("sendMessage");
  const canSend = !busy && !send.isPending && text.trim() !== "";
  const submit = (): unknown => canSend && draft.clearAfter(send.mutateAsync({ conversationId, text }));
  return (
    <div className="flex flex-col gap-2">
      <Textarea
        aria-label="Message"
        placeholder="Go on with the lead…"
        rows={3}
        value={text}
        onChange={({ target }) => draft.change({ text: target.value })}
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
  const draft = useDraft(`advisor:${conversationId}`, { text: "Is this the right decision?" });
  const { text } = draft.value;
  const [choice, setChoice] = useState<ModelChoice>({ endpoint: null, model: null });
  const ask = useCommand("askAdvisor", { toastErrors: false, onSuccess: onClose });
  return (
    <FormDialog
      title="Ask an advisor"
      description="One outside opinion, from an agent that reads the conversation and took no part in it."
      submitLabel="Ask"
      command={ask}
      draft={draft}
      onSubmit={() => draft.clearAfter(ask.mutateAsync({ conversationId, text, ...choice }))}
      onClose={onClose}
    >
      <Field label="Question">
        <Textarea rows={3} value={text} onChange={({ target }) => draft.change({ text: target.value })} />
      </Field>
      <ModelFields of="the advisor" choice={choice} onChange={setChoice} />
    </FormDialog>
  );
}
