import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { PlanJuryPage } from "@/components/decisions/plan-jury-page";

export const metadata: Metadata = { title: "Jury" };

export default async function Page({
  params,
}: {
  params: Promise<{ workspace: string; panelId: string }>;
}): Promise<ReactNode> {
  const { workspace, panelId } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ getPanel: { panelId } }}>
      <PlanJuryPage panelId={panelId} />
    </Prefetch>
  );
}
