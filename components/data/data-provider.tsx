"use client";

import { HydrationBoundary, QueryClient, QueryClientProvider, type DehydratedState } from "@tanstack/react-query";
import { createContext, use, useEffect, useState, type ReactNode } from "react";
import { createBatcher, type Ask } from "./batcher";
import { removeOldDrafts } from "./draft-store";
import { createRefresher, type Refresher } from "./refresher";
import { RequestError, unwrap } from "./request-error";
import type { Output } from "./types";
import { watchChanges } from "./watch-changes";

interface WorkspaceData extends Refresher {
  slug: string;
  client: QueryClient;
  askInBatch: Ask;
}

interface DataProviderProps {
  /** The workspace's slug. */
  workspace: string;
  /** Where the feed of changes stood when the page was asked for. */
  since: string | null;
  children: ReactNode;
}

const WorkspaceContext = createContext<WorkspaceData | null>(null);

function createWorkspaceData(slug: string): WorkspaceData {
  const client = new QueryClient({
    defaultOptions: {
      queries: {
        staleTime: 30_000,
        refetchOnWindowFocus: false,
        retry: (failures, error) => failures < 2 && error instanceof RequestError && error.code === "unreachable",
        // The server is often on this machine, and then answers while the browser is offline.
        networkMode: "always",
      },
      mutations: { networkMode: "always" },
    },
  });
  const askInBatch = createBatcher(slug);
  const refresher = createRefresher(
    client,
    (input) => unwrap(askInBatch("getFindings", input)) as Promise<Output<"getFindings">>,
  );
  return { slug, client, ...refresher, askInBatch };
}

function WorkspaceProvider({ workspace, since, children }: DataProviderProps): ReactNode {
  const [data] = useState(() => createWorkspaceData(workspace));
  const [firstSince] = useState(since);
  useEffect(() => watchChanges(data.slug, firstSince, data.refresh), [data, firstSince]);
  useEffect(() => removeOldDrafts(), []);
  return (
    <WorkspaceContext value={data}>
      <QueryClientProvider client={data.client}>{children}</QueryClientProvider>
    </WorkspaceContext>
  );
}

/** Holds one workspace's query cache and keeps it current. Another workspace starts with an empty one. */
export function DataProvider(props: DataProviderProps): ReactNode {
  return <WorkspaceProvider key={props.workspace} {...props} />;
}

export function useWorkspaceData(): WorkspaceData {
  const data = use(WorkspaceContext);
  if (!data) throw new Error("This component must be inside a DataProvider.");
  return data;
}

/** The current workspace's slug. */
export function useWorkspace(): string {
  return useWorkspaceData().slug;
}

/** The browser's half of `Prefetch`. */
export function Hydrate({ state, children }: { state: DehydratedState; children: ReactNode }): ReactNode {
  const { recheck } = useWorkspaceData();
  useEffect(() => recheck(state.queries.map(({ queryHash }) => queryHash)), [recheck, state]);
  return <HydrationBoundary state={state}>{children}</HydrationBoundary>;
}
