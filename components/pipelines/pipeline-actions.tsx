"use client";

import { Play, Zap } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { targetOf } from "@/lib/review/graph";
import type { PipelineView } from "@/lib/services/pipelines/get-pipelines";
import { NightlySwitch } from "./nightly-switch";
import { RunDialog } from "./run-dialog";
import { TriggerDialog } from "./trigger-dialog";

export function PipelineActions({ pipeline }: { pipeline: PipelineView }): ReactNode {
  const [dialog, setDialog] = useState<"run" | "trigger" | null>(null);
  const [canRun, isAdmin] = [useCan("review"), useCan("admin")];
  const nightly = targetOf(pipeline.graph) === "workspace";
  return (
    <div className="flex items-center gap-1.5">
      {nightly && <NightlySwitch pipeline={pipeline} />}
      {isAdmin && !nightly && (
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
