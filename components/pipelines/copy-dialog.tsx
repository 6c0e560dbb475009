"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useCommand } from "@/components/data/use-command";
import { pipelinesHref } from "@/components/links";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";

export function CopyDialog({ of, yaml, onClose }: { of: string; yaml: string; onClose(): void }): ReactNode {
  const [workspace, router] = [useWorkspace(), useRouter()];
  const [name, setName] = useState(`my_${of}`);
  const save = useCommand("savePipeline", {
    toastErrors: false,
    onSuccess: (saved) => router.push(pipelinesHref(workspace, saved.name)),
  });
  return (
    <FormDialog
      title={`Copy ${of}`}
      description="The copy can be edited, and has no triggers."
      size="sm"
      submitLabel="Copy"
      command={save}
      onSubmit={() => save.mutate({ name, yaml, after: 0 })}
      onClose={onClose}
    >
      <Field label="Name">
        <Input required value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
    </FormDialog>
  );
}
