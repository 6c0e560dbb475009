import type { ReactNode } from "react";
import { DataProvider } from "@/components/data/data-provider";
import { Shell } from "@/components/shell/shell";
import { ViewerProvider } from "@/components/shell/viewer";
import { requireCaller } from "@/lib/auth/require-caller";
import { changeFeed } from "@/lib/db/change-feed";
import { invoke } from "@/lib/services/registry";

interface WorkspaceLayoutProps {
  params: Promise<{ workspace: string }>;
  children: ReactNode;
}

export default async function WorkspaceLayout({ params, children }: WorkspaceLayoutProps): Promise<ReactNode> {
  const { workspace } = await params;
  const caller = await requireCaller(workspace);
  // Before anything is read for the page.
  const since = changeFeed().positionOf(caller.workspaceId);
  const viewer = await invoke(caller, "getViewer", {});
  return (
    <DataProvider workspace={workspace} since={since}>
      <ViewerProvider initial={viewer}>
        <Shell>{children}</Shell>
      </ViewerProvider>
    </DataProvider>
  );
}
