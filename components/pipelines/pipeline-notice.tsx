"use client";

import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { runHref } from "@/components/links";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export function PipelineNotice({ pipeline, runId }: { pipeline: string; runId: string }): ReactNode {
  const link = (
    <ButtonLink size="sm" href={runHref(useWorkspace(), runId)}>
      Open the run
    </ButtonLink>
  );
  return (
    <Notice action={link}>
      This pass belongs to a run of <code>{pipeline}</code>.
    </Notice>
  );
}
