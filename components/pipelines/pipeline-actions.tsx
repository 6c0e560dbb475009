"use client";

import { Play, Zap } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import type { PipelineView } from "@/lib/services/pipelines/get-pipelines";
import { RunDialog } from "./run-dialog";
import { TriggerDialog } from "./trigger-dialog";

export function PipelineActions({ pipeline }: { pipeline: PipelineView }): ReactNode {
  const [dialog, setDialog] = useState<"run" | "trigger" | null>(null);
  const [canRun, isAdmin] = [useCan("review"), useCan("admin")];
  return (
    <div className="flex gap-1.5">
      {isAdmin && (
        <Button size="sm" onClick={() => setDialog("trigger")}>
          <Zap aria-hidden />
          Add trigger
        </Button>
      )}
      {canRun && (
        <Button size="sm" onClick={() => setDialog("run")}>
          <Play aria-hidden />
          Run
        </Button>
      )}
      {dialog === "run" && <RunDialog pipeline={pipeline} onClose={() => setDialog(null)} />}
      {dialog === "trigger" && <TriggerDialog pipeline={pipeline} onClose={() => setDialog(null)} />}
    </div>
  );
}
