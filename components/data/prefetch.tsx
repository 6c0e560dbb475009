import { dehydrate, HydrationBoundary, QueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { requireCaller } from "@/lib/auth/require-caller";
import { invoke } from "@/lib/services/registry";
import { queryKey } from "./query-key";
import type { Input, QueryName } from "./types";

interface PrefetchProps<Name extends QueryName> {
  /** The workspace's slug. */
  workspace: string;
  name: Name;
  input: Input<Name>;
  children: ReactNode;
}

/**
 * A server component that runs a query, so that the same `useAppQuery` inside it has data on the first paint. If the
 * query fails, the browser asks again and shows the failure in place.
 */
export async function Prefetch<Name extends QueryName>({
  workspace,
  name,
  input,
  children,
}: PrefetchProps<Name>): Promise<ReactNode> {
  const caller = await requireCaller(workspace);
  const client = new QueryClient();
  await client.prefetchQuery<unknown>({ queryKey: queryKey(name, input), queryFn: () => invoke(caller, name, input) });
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>;
}
