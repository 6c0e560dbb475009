"use client";

import { GitPullRequestDraft } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import type { Finding } from "@/lib/review/finding";
import { RunDialog } from "./run-dialog";

export function TicketButton({ finding }: { finding: Finding }): ReactNode {
  const [open, setOpen] = useState(false);
  const { data: pipeline, isLoading } = useAppQuery("getPipeline", { name: "ticket_to_pr" }, { enabled: open });
  if (!useCan("publish")) return null;
  return (
    <>
      <Button size="sm" loading={isLoading} onClick={() => setOpen(true)}>
        <GitPullRequestDraft aria-hidden />
        Draft a pull request
      </Button>
      {open && pipeline && <RunDialog pipeline={pipeline} finding={finding} onClose={() => setOpen(false)} />}
    </>
  );
}
