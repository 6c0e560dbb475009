"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { conversationHref } from "@/components/links";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/input";
import { RepositorySelect } from "./repository-select";

export function NewConversationDialog({ onClose }: { onClose(): void }): ReactNode {
  const [router, workspace] = [useRouter(), useWorkspace()];
  const draft = useDraft("new-conversation", { text: "" });
  const { text } = draft.value;
  const [repositoryId, setRepositoryId] = useState<string | null>(null);
  const start = useCommand("startConversation", {
    toastErrors: false,
    onSuccess: ({ conversationId }) => router.push(conversationHref(workspace, conversationId)),
  });
  return (
    <FormDialog
      title="New conversation"
      submitLabel="Start"
      command={start}
      draft={draft}
      onSubmit={() => draft.clearAfter(start.mutateAsync({ repositoryId, start: { text } }))}
      onClose={onClose}
    >
      <Field
        label="What is to be decided?"
        hint="The first line becomes the title. Everyone in the workspace can read it."
      >
        <Textarea rows={7} required value={text} onChange={({ target }) => draft.change({ text: target.value })} />
      </Field>
      <Field label="Repository" hint="The lead and every panel can read its default branch.">
        <RepositorySelect value={repositoryId} onChange={setRepositoryId} />
      </Field>
    </FormDialog>
  );
}
