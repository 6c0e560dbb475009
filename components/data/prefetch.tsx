import { dehydrate, QueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { requireCaller } from "@/lib/auth/require-caller";
import { invoke } from "@/lib/services/registry";
import { Hydrate } from "./data-provider";
import { queryKey } from "./query-key";
import type { Input, QueryName } from "./types";

interface PrefetchProps {
  /** The workspace's slug. */
  workspace: string;
  /** The input of each, by name. */
  queries: { [Name in QueryName]?: Input<Name> };
  children: ReactNode;
}

/**
 * A server component that runs queries side by side, so that the same `useAppQuery` inside it has data on the first
 * paint. If one fails, the browser asks again and shows the failure in place.
 */
export async function Prefetch({ workspace, queries, children }: PrefetchProps): Promise<ReactNode> {
  const caller = await requireCaller(workspace);
  const client = new QueryClient();
  const entries = Object.entries(queries) as [QueryName, Input<QueryName>][];
  await Promise.all(
    entries.map(([name, input]) =>
      client.prefetchQuery<unknown>({ queryKey: queryKey(name, input), queryFn: () => invoke(caller, name, input) }),
    ),
  );
  return <Hydrate state={dehydrate(client)}>{children}</Hydrate>;
}
