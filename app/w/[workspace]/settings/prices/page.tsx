import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { PricesCard } from "@/components/prices/prices-card";

export const metadata: Metadata = { title: "Prices · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ getPrices: {} }}>
      <PricesCard />
    </Prefetch>
  );
}
