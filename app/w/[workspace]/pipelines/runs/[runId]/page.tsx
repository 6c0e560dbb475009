import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { RunPage } from "@/components/pipelines/run-page";

export const metadata: Metadata = { title: "Run" };

export default async function Page({
  params,
}: {
  params: Promise<{ workspace: string; runId: string }>;
}): Promise<ReactNode> {
  const { workspace, runId } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ getPipelineRun: { runId } }}>
      <RunPage runId={runId} />
    </Prefetch>
  );
}
