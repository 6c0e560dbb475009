"use client";

import { useId, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ModelTestOutcome } from "@/components/connections/test-outcomes";
import { useCommand } from "@/components/data/use-command";
import { useViewer } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormButtons } from "@/components/ui/form-buttons";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { AgentView, EndpointView } from "@/lib/services/agents/get-agents";
import { ChoiceFields } from "./choice-fields";

interface AgentDialogProps {
  agent: AgentView;
  endpoints: EndpointView[];
  onClose(): void;
}

export function AgentDialog({ agent, endpoints, onClose }: AgentDialogProps): ReactNode {
  const { name, builtInBrief } = agent;
  const formId = useId();
  const canChoose = !useViewer().workspace.isSample;
  const [brief, setBrief] = useState(agent.brief ?? builtInBrief);
  const [choice, setChoice] = useState(agent.choice);
  const test = useCommand("testAgentModel", { toastErrors: false });
  const save = useCommand("updateAgent", {
    toastErrors: false,
    onSuccess() {
      toast.success(`Saved ${name}`);
      onClose();
    },
  });

  function runTest(): void {
    save.reset();
    test.mutate(choice);
  }

  const footer = (
    <>
      {canChoose && (
        <Button className="mr-auto" loading={test.isPending} onClick={runTest}>
          Test model
        </Button>
      )}
      <FormButtons form={formId} loading={save.isPending} onCancel={onClose}>
        Save
      </FormButtons>
    </>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      onInteractOutside={(event) => event.preventDefault()}
      title={`Edit ${name}`}
      footer={footer}
    >
      <form
        id={formId}
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate({ name, brief, choice: canChoose ? choice : undefined });
        }}
      >
        <div className="relative">
          <Field
            label="Brief"
            hint="What this agent attends to. How to use the tools and file a finding is told to every agent already."
          >
            <Textarea rows={9} value={brief} onChange={(event) => setBrief(event.target.value)} />
          </Field>
          {brief !== builtInBrief && (
            <Button
              size="sm"
              variant="ghost"
              className="absolute -top-1 right-0"
              onClick={() => setBrief(builtInBrief)}
            >
              Reset to built-in
            </Button>
          )}
        </div>
        {canChoose && (
          <ChoiceFields
            choice={choice}
            endpoints={endpoints}
            onChange={(next) => {
              setChoice(next);
              test.reset();
            }}
          />
        )}
        {save.error ? <Notice tone="danger">{save.error.message}</Notice> : <ModelTestOutcome test={test} />}
      </form>
    </Dialog>
  );
}
