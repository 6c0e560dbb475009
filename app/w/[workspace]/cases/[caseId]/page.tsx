import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { CasePage } from "@/components/cases/case-page";

export const metadata: Metadata = { title: "Case" };

export default async function Page({
  params,
}: {
  params: Promise<{ workspace: string; caseId: string }>;
}): Promise<ReactNode> {
  const { workspace, caseId } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ getCase: { caseId } }}>
      <CasePage caseId={caseId} />
    </Prefetch>
  );
}
