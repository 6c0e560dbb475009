"use client";

import { useRouter } from "next/navigation";
import { useId, useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { inboxHref } from "@/components/links";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormButtons } from "@/components/ui/form-buttons";
import { Input } from "@/components/ui/input";

export function NewWorkspaceDialog({ onClose }: { onClose(): void }): ReactNode {
  const formId = useId();
  const router = useRouter();
  const [name, setName] = useState("");
  const add = useCommand("addWorkspace", { toastErrors: false, onSuccess: ({ slug }) => router.push(inboxHref(slug)) });
  const footer = (
    <FormButtons form={formId} loading={add.isPending || add.isSuccess} onCancel={onClose}>
      Create
    </FormButtons>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="sm"
      title="New workspace"
      description="It has members, repositories and connections of its own."
      footer={footer}
    >
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          add.mutate({ name });
        }}
      >
        <Field label="Name" error={add.error?.message}>
          <Input autoComplete="off" value={name} onChange={(event) => setName(event.target.value)} />
        </Field>
      </form>
    </Dialog>
  );
}
