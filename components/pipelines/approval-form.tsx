"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import type { RunView } from "@/lib/services/pipelines/get-runs";
import { shortSha } from "@/lib/util/format";

export function ApprovalForm({ run, node }: { run: RunView; node: string }): ReactNode {
  // Not of one run, since a push replaces that.
  const draft = useDraft(`approval:${run.pass?.spaceId}:${run.pipeline}:${node}`, { reason: "" });
  const { reason } = draft.value;
  const decide = useCommand("decideApproval");
  const commit = run.headSha && shortSha(run.headSha);
  return (
    <div className="flex flex-wrap gap-2">
      <Input
        aria-label="Reason"
        placeholder="A reason, which the comment may quote"
        maxLength={1_000}
        className="flex-1 basis-64"
        value={reason}
        onChange={({ target }) => draft.change({ reason: target.value })}
      />
      {[false, true].map((approved) => (
        <Button
          key={String(approved)}
          variant={approved ? "primary" : undefined}
          disabled={decide.isPending}
          onClick={() => draft.clearAfter(decide.mutateAsync({ runId: run.id, node, approved, reason }))}
        >
          {approved ? "Approve" : "Reject"} {commit}
        </Button>
      ))}
    </div>
  );
}
