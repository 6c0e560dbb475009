import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { RepositoriesCard } from "@/components/settings/repositories-card";

export const metadata: Metadata = { title: "Repositories · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ listRepositories: {} }}>
      <RepositoriesCard />
    </Prefetch>
  );
}
