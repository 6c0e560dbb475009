"use client";

import type { ComponentProps, ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { isStopped, isUnderWay, type RunStatus } from "@/lib/review/run-status";
import type { Permission } from "@/lib/services/use-case";

interface RunButtonProps extends Omit<ComponentProps<typeof Button>, "onClick" | "loading" | "part"> {
  runId: string;
  /** Where it takes more than the right to review. Without it, there is no button. */
  needs?: Permission;
}

export function CancelButton({ runId, needs = "review", children = "Cancel", ...look }: RunButtonProps): ReactNode {
  const cancel = useCommand("cancelRun");
  if (!useCan(needs)) return null;
  return (
    <Button size="sm" {...look} loading={cancel.isPending} onClick={() => cancel.mutate({ runId })}>
      {children}
    </Button>
  );
}

export function RetryButton({
  runId,
  part,
  needs = "review",
  children = "Retry",
  ...look
}: RunButtonProps & { part?: string }): ReactNode {
  const retry = useCommand("retryRun");
  if (!useCan(needs)) return null;
  return (
    <Button size="sm" {...look} loading={retry.isPending} onClick={() => retry.mutate({ runId, part })}>
      {children}
    </Button>
  );
}

/** Cancel while it is under way, and Retry once it has stopped. */
export function RunButton({ status, ...button }: RunButtonProps & { status: RunStatus }): ReactNode {
  if (isUnderWay(status)) return <CancelButton {...button} />;
  return isStopped(status) && <RetryButton {...button} />;
}
