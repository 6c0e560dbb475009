"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useWorkspace } from "@/components/data/data-provider";
import { fetchQuery } from "@/components/data/use-app-query";
import { saveFile, useExport } from "@/components/exports/export-actions";
import { Button } from "@/components/ui/button";
import type { InsightsFilter } from "@/lib/services/insights/scope";
import { plural } from "@/lib/util/format";

export function EvaluationSetButton({ filter }: { filter: InsightsFilter }): ReactNode {
  const workspace = useWorkspace();
  const { pending, run } = useExport();

  async function download(): Promise<void> {
    const set = await fetchQuery(workspace, "exportEvaluationSet", filter);
    saveFile(set);
    toast.success(`Exported ${plural(set.cases, "case")}${set.truncated ? ", leaving out older commits" : ""}`, {
      description: `To try a model on them: control-center eval ${set.name}`,
    });
  }

  return (
    <Button size="sm" loading={pending} onClick={() => run(download)}>
      <Download aria-hidden />
      Export as evaluation set
    </Button>
  );
}
