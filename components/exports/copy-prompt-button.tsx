"use client";

import { ClipboardCopy } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useTriage } from "@/components/review/triage-context";
import { Button } from "@/components/ui/button";
import { isLive, type Finding } from "@/lib/review/finding";
import { copyPrompt, useExport } from "./export-actions";

export function CopyPromptButton({ finding }: { finding: Finding }): ReactNode {
  const workspace = useWorkspace();
  const { passId } = useTriage();
  const { pending, run } = useExport();
  if (!isLive(finding)) return null;
  return (
    <Button
      size="sm"
      variant="ghost"
      loading={pending}
      onClick={() => run(() => copyPrompt(workspace, { passId, findingId: finding.id }))}
    >
      <ClipboardCopy aria-hidden />
      Copy as prompt
    </Button>
  );
}
