"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { JuryCard } from "@/components/panels/jury-card";
import { PageHeader } from "@/components/shell/page-header";
import { Fold } from "@/components/ui/fold";
import { Markdown } from "@/components/ui/markdown";
import { QueryError } from "@/components/ui/query-error";

export function PlanJuryPage({ panelId }: { panelId: string }): ReactNode {
  const query = useAppQuery("getPanel", { panelId });
  const panel = query.data;
  const subject = panel?.request.kind === "jury" ? panel.request.subject : null;
  return (
    <>
      <PageHeader title={panel?.title ?? "Jury"} />
      <div className="mx-auto flex max-w-5xl flex-col gap-4 p-4 md:p-6">
        <QueryError query={query} />
        {panel && <JuryCard panel={panel} />}
        {subject?.mode === "plan" && (
          <Fold summary="The plan, as it was judged" defaultOpen={subject.plan.length < 50_000}>
            <Markdown className="mt-2 border-l-2 pl-4">{subject.plan}</Markdown>
          </Fold>
        )}
      </div>
    </>
  );
}
