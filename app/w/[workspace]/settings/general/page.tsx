import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { PolicyCard } from "@/components/settings/policy-card";

export const metadata: Metadata = { title: "General · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} name="getPolicy" input={{}}>
      <PolicyCard />
    </Prefetch>
  );
}
