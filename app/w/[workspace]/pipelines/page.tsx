import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { PipelinesPage } from "@/components/pipelines/pipelines-page";

export const metadata: Metadata = { title: "Pipelines" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ listPipelines: {} }}>
      <PipelinesPage />
    </Prefetch>
  );
}
