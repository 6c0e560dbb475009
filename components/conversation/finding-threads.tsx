"use client";

import type { ReactNode } from "react";
import { ThreadCard } from "./thread-card";
import { useConversation } from "./use-conversation";

/** The threads that publishing this finding started. */
export function FindingThreads({ findingId }: { findingId: string }): ReactNode {
  return useConversation()
    .data?.threads.filter((thread) => thread.findingId === findingId)
    .map((thread) => <ThreadCard key={thread.id} thread={thread} besideCode foldFirstPost keepsFold />);
}
