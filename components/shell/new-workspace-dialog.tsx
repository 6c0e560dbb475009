"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { inboxHref } from "@/components/links";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";

export function NewWorkspaceDialog({ onClose }: { onClose(): void }): ReactNode {
  const router = useRouter();
  const [name, setName] = useState("");
  const add = useCommand("addWorkspace", { toastErrors: false, onSuccess: ({ slug }) => router.push(inboxHref(slug)) });
  return (
    <FormDialog
      size="sm"
      title="New workspace"
      description="It has members, repositories and connections of its own."
      submitLabel="Create"
      command={add}
      onSubmit={() => add.mutate({ name })}
      onClose={onClose}
    >
      <Field label="Name">
        <Input autoComplete="off" value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
    </FormDialog>
  );
}
