"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import type { ReplayRow } from "@/lib/services/replay/get-replays";

export function CancelReplayButton({ replay }: { replay: ReplayRow }): ReactNode {
  const cancel = useCommand("cancelReplay");
  const canReview = useCan("review");
  if (!replay.canCancel || !canReview) return null;
  return (
    <Button size="sm" loading={cancel.isPending} onClick={() => cancel.mutate({ replayId: replay.id })}>
      Cancel
    </Button>
  );
}
