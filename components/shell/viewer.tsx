"use client";

import { createContext, use, useEffect, useMemo, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { can } from "@/lib/services/permissions";
import type { Viewer } from "@/lib/services/settings/get-viewer";
import type { Permission } from "@/lib/services/use-case";

const ViewerContext = createContext<Viewer | null>(null);

export function ViewerProvider({ initial, children }: { initial: Viewer; children: ReactNode }): ReactNode {
  const { data = initial, error } = useAppQuery("getViewer", {}, { initialData: initial });
  const wasRemoved = error?.code === "not_found";
  useEffect(() => {
    if (wasRemoved) window.location.replace("/");
  }, [wasRemoved]);
  return <ViewerContext value={data}>{children}</ViewerContext>;
}

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error("This component must be inside a ViewerProvider.");
  return viewer;
}

/** While `when` holds, everything inside offers only what a viewer may do. */
export function ReadOnly({ when, children }: { when: boolean; children: ReactNode }): ReactNode {
  const viewer = useViewer();
  const shown = useMemo((): Viewer => (when ? { ...viewer, role: "viewer" } : viewer), [viewer, when]);
  return <ViewerContext value={shown}>{children}</ViewerContext>;
}

/** For leaving out controls that would be refused. The server decides for itself. */
export function useCan(permission: Permission): boolean {
  return can(useViewer().role, permission);
}

/** Whether the workspace's connections, models, repositories and members are fixed, whatever the person's role. */
export function useSetupIsFixed(): boolean {
  return useViewer().workspace.isSample;
}

/** Like `useCan`, for a control that changes the workspace's setup. */
export function useCanSetUp(permission: Permission): boolean {
  const isFixed = useSetupIsFixed();
  return useCan(permission) && !isFixed;
}
