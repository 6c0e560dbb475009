"use client";

import { useCallback } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import type { InboxRow } from "@/lib/services/inbox/inbox-rows";

export function useMarkDone(): (row: InboxRow) => void {
  const { mutate } = useCommand("markDone");
  return useCallback(
    ({ id: pullRequestId, title, reasons, doneKeys }) => {
      const undo = { label: "Undo", onClick: () => mutate({ pullRequestId, keys: doneKeys }) };
      mutate(
        { pullRequestId, keys: [...doneKeys, ...reasons.map(({ key }) => key)] },
        { onSuccess: () => toast("Done until something new happens", { description: title, action: undo }) },
      );
    },
    [mutate],
  );
}
