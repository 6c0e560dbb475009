"use client";

import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { shortSha } from "@/lib/review/short-sha";
import type { RunView } from "@/lib/services/pipelines/get-runs";

export function ApprovalForm({ run, node }: { run: RunView; node: string }): ReactNode {
  const [reason, setReason] = useState("");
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
        onChange={({ target }) => setReason(target.value)}
      />
      {[false, true].map((approved) => (
        <Button
          key={String(approved)}
          variant={approved ? "primary" : undefined}
          disabled={decide.isPending}
          onClick={() => decide.mutate({ runId: run.id, node, approved, reason })}
        >
          {approved ? "Approve" : "Reject"} {commit}
        </Button>
      ))}
    </div>
  );
}
