import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

export function WritesNotice({ writes }: { writes: string[] }): ReactNode {
  if (writes.length === 0) return <Notice>It writes nothing to GitHub. The result waits here for a person.</Notice>;
  return (
    <Notice tone="warning" title="This pipeline writes to GitHub">
      Each run {new Intl.ListFormat("en").format(writes)}, without asking again.
    </Notice>
  );
}
