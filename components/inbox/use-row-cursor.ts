"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { pullHref } from "@/components/links";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import type { InboxRow } from "@/lib/services/inbox/inbox-rows";

export interface RowCursor {
  id: string | null;
  moveTo(id: string): void;
  toFirst(): void;
}

/** Links to the Review tab if the pull request has a review. */
export function rowHref(workspace: string, row: InboxRow): string {
  return pullHref(workspace, row, row.group === "not_reviewed" ? "overview" : "review");
}

/**
 * Tracks the selected row by id and not only by focus, so the selection survives when a sync moves the row to another
 * group.
 */
export function useRowCursor(rows: InboxRow[]): RowCursor {
  const workspace = useWorkspace();
  const router = useRouter();
  const [id, moveTo] = useState<string | null>(null);
  const index = rows.findIndex((row) => row.id === id);

  function focus(row: InboxRow | undefined): void {
    const link = row && document.getElementById(row.id);
    link?.focus({ preventScroll: true });
    link?.scrollIntoView({ block: "nearest" });
  }

  useShortcut("nextPull", () => focus(rows[index + 1]));
  useShortcut("previousPull", () => focus(rows[Math.max(index - 1, 0)]));
  useShortcut("openPull", () => rows[index] && router.push(rowHref(workspace, rows[index])));
  return { id, moveTo, toFirst: () => focus(rows[0]) };
}
