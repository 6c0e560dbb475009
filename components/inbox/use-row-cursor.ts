"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { pullHref } from "@/components/links";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import type { InboxRow } from "@/lib/services/inbox/inbox-rows";
import { useMarkDone } from "./use-mark-done";

export interface RowCursor {
  id: string | null;
  moveTo(id: string): void;
  toFirst(): void;
  /** Marks the row done, and moves on from it. */
  finish(row: InboxRow): void;
}

/** Links to the Review tab if the pull request has a review, unless there is a reply to read first. */
export function rowHref(workspace: string, row: InboxRow): string {
  const hasReply = row.reasons.some(({ kind }) => kind === "replied");
  return pullHref(workspace, row, row.stage === "not_reviewed" || hasReply ? "overview" : "review");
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

  const markDone = useMarkDone();
  function finish(row: InboxRow): void {
    const turn = rows.filter(({ group }) => group === "turn");
    const at = turn.indexOf(row);
    markDone(row);
    focus(turn[at + 1] ?? turn[at - 1]);
  }

  useShortcut("markDone", () => rows[index]?.group === "turn" && finish(rows[index]));
  useShortcut("nextPull", () => focus(rows[index + 1]));
  useShortcut("previousPull", () => focus(rows[Math.max(index - 1, 0)]));
  useShortcut("openPull", () => rows[index] && router.push(rowHref(workspace, rows[index])));
  return { id, moveTo, finish, toFirst: () => focus(rows[0]) };
}
