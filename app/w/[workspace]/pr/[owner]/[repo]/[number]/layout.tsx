import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { PullProvider } from "@/components/pull/pull-context";
import { PullHeader } from "@/components/pull/pull-header";
import { readRoute, type PullRoute } from "./read-route";

export async function generateMetadata(route: PullRoute): Promise<Metadata> {
  const { owner, repo, number } = (await readRoute(route)).address;
  return { title: `${owner}/${repo}#${number}` };
}

export default async function PullLayout({
  children,
  ...route
}: PullRoute & { children: ReactNode }): Promise<ReactNode> {
  const { workspace, address } = await readRoute(route);
  return (
    <Prefetch workspace={workspace} queries={{ getPull: address }}>
      <PullProvider address={address}>
        <div data-fills-window className="flex h-full min-h-128 flex-col">
          <PullHeader />
          {children}
        </div>
      </PullProvider>
    </Prefetch>
  );
}
