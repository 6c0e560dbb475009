"use client";

import { HydrationBoundary, type DehydratedState } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { useWorkspaceData } from "./data-provider";

/** The browser's half of `Prefetch`. */
export function Hydrate({ state, children }: { state: DehydratedState; children: ReactNode }): ReactNode {
  const { recheck } = useWorkspaceData();
  useEffect(() => recheck(state.queries.map(({ queryHash }) => queryHash)), [recheck, state]);
  return <HydrationBoundary state={state}>{children}</HydrationBoundary>;
}
