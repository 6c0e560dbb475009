import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { LearnedRulesCard } from "@/components/learning/learned-rules-card";

export const metadata: Metadata = { title: "Learned rules · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ listLearnedRules: {} }}>
      <LearnedRulesCard />
    </Prefetch>
  );
}
