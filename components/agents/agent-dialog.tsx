"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ModelTestOutcome } from "@/components/connections/test-outcomes";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { useSetupIsFixed } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/input";
import type { AgentView, EndpointView } from "@/lib/services/agents/get-agents";
import { ChoiceFields } from "./choice-fields";

interface AgentDialogProps {
  agent: AgentView;
  endpoints: EndpointView[];
  onClose(): void;
}

export function AgentDialog({ agent, endpoints, onClose }: AgentDialogProps): ReactNode {
  const { name, builtInBrief } = agent;
  const canChoose = !useSetupIsFixed();
  const draft = useDraft(`agent:${name}`, { brief: agent.brief ?? builtInBrief });
  const { brief } = draft.value;
  const setBrief = (text: string): void => draft.change({ brief: text });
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

  const testButton = (
    <Button loading={test.isPending} onClick={runTest}>
      Test model
    </Button>
  );
  return (
    <FormDialog
      title={`Edit ${name}`}
      submitLabel="Save"
      command={save}
      actions={canChoose && testButton}
      draft={draft}
      onSubmit={() => draft.clearAfter(save.mutateAsync({ name, brief, choice: canChoose ? choice : undefined }))}
      onClose={onClose}
    >
      <div className="relative">
        <Field
          label="Brief"
          hint="What this agent attends to. How to use the tools and file a finding is told to every agent already."
        >
          <Textarea rows={9} value={brief} onChange={(event) => setBrief(event.target.value)} />
        </Field>
        {brief !== builtInBrief && (
          <Button size="sm" variant="ghost" className="absolute -top-1 right-0" onClick={() => setBrief(builtInBrief)}>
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
      {!save.error && <ModelTestOutcome test={test} />}
    </FormDialog>
  );
}
