"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Switch } from "@/components/ui/switch";
import type { PipelineView } from "@/lib/services/pipelines/get-pipelines";

const THREE_AT_NIGHT = "0 3 * * *";

export function NightlySwitch({ pipeline: { name, triggers } }: { pipeline: PipelineView }): ReactNode {
  const [add, remove, isAdmin] = [useCommand("addTrigger"), useCommand("removeTrigger"), useCan("admin")];
  function change(on: boolean): void {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    if (on) add.mutate({ pipeline: name, rule: { event: "cron", cron: THREE_AT_NIGHT, timeZone } });
    else for (const { id } of triggers) remove.mutate({ triggerId: id });
  }
  return (
    <div className="mr-2">
      <Switch
        label="Every night"
        checked={triggers.length > 0}
        disabled={!isAdmin || add.isPending || remove.isPending}
        onCheckedChange={change}
      />
    </div>
  );
}
