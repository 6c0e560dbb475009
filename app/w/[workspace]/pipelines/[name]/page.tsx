import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { PipelinePage } from "@/components/pipelines/pipeline-page";

export const metadata: Metadata = { title: "Pipeline" };

export default async function Page({
  params,
}: {
  params: Promise<{ workspace: string; name: string }>;
}): Promise<ReactNode> {
  const { workspace, name } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ getPipeline: { name } }}>
      <PipelinePage name={name} />
    </Prefetch>
  );
}
