import type { ReactNode } from "react";
import { DataProvider } from "@/components/data/data-provider";
import { Shell } from "@/components/shell/shell";
import { ViewerProvider } from "@/components/shell/viewer";
import { requireCaller } from "@/lib/auth/require-caller";
import { invoke } from "@/lib/services/registry";

interface WorkspaceLayoutProps {
  params: Promise<{ workspace: string }>;
  children: ReactNode;
}

export default async function WorkspaceLayout({ params, children }: WorkspaceLayoutProps): Promise<ReactNode> {
  const { workspace } = await params;
  const viewer = await invoke(await requireCaller(workspace), "getViewer", {});
  return (
    <DataProvider workspace={workspace}>
      <ViewerProvider initial={viewer}>
        <Shell>{children}</Shell>
      </ViewerProvider>
    </DataProvider>
  );
}
