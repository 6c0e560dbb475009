"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { QueryError } from "@/components/ui/query-error";
import type { RepositorySummary } from "@/lib/services/settings/list-repositories";
import type { RepositoryContents } from "@/lib/services/settings/remove-repository";
import { plural } from "@/lib/util/format";

const KINDS: [kind: keyof RepositoryContents, one: string, many: string][] = [
  ["learnedRules", "learned rule", "learned rules"],
  ["reviews", "review, with its traces", "reviews, with their traces"],
  ["findings", "finding, with its triage", "findings, with their triage"],
  ["cases", "case, with its replays and patches", "cases, with their replays and patches"],
  ["conversations", "conversation", "conversations"],
  ["juries", "jury", "juries"],
  ["questions", "question and its answer", "questions and their answers"],
  ["runs", "other pipeline run", "other pipeline runs"],
  ["pulls", "pull request", "pull requests"],
];

export function RemoveRepositoryDialog(props: { repository: RepositorySummary; onClose(): void }): ReactNode {
  const { repository, onClose } = props;
  const input = { repositoryId: repository.id };
  const contents = useAppQuery("getRepositoryContents", input, { live: false, gcTime: 0 });
  const remove = useCommand("removeRepository", {
    toastErrors: false,
    onSuccess() {
      toast.success(`Removed ${repository.fullName}`);
      onClose();
    },
  });
  // Until the counts have loaded, every kind is listed.
  const lines = KINDS.flatMap(([kind, one, many]) => {
    const count = contents.data?.[kind];
    if (count === undefined) return `Its ${many}`;
    return count > 0 ? plural(count, one, many) : [];
  });
  return (
    <ConfirmDialog
      title={`Remove ${repository.fullName}?`}
      description="This deletes its reviews and all else that Control Center has of it, and cannot be undone."
      confirmLabel="Remove and delete reviews"
      command={remove}
      onConfirm={() => remove.mutate(input)}
      onClose={onClose}
    >
      <ul aria-label="What is deleted" className="list-disc pl-5">
        {[...lines, "Its share of Insights, its sandbox setting and its clone"].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <p className="my-3 text-muted">
        GitHub keeps what was published. The audit log stays, and today’s spend still counts against the daily budget.
      </p>
      <QueryError query={contents} />
    </ConfirmDialog>
  );
}
