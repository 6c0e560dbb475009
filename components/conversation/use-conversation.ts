import type { UseQueryResult } from "@tanstack/react-query";
import type { RequestError } from "@/components/data/request-error";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";
import type { ConversationView, ThreadView } from "@/lib/services/conversation/get-pull-conversation";

const AFTER_FAILURE_MS = 60_000;

export function useConversation(): UseQueryResult<ConversationView, RequestError> {
  return useAppQuery("getPullConversation", usePull().address);
}

/** Undefined while it loads, and when the thread is gone. */
export function useThread(id: string | null | undefined): ThreadView | undefined {
  const select = ({ threads }: ConversationView): ThreadView | undefined => threads.find((thread) => thread.id === id);
  return useAppQuery("getPullConversation", usePull().address, { select, enabled: Boolean(id) }).data;
}

/** Keeps the stored copy current while the page is in view, at the pace that the server sets. Once for a page. */
export function useConversationSync(): void {
  useAppQuery("syncConversation", usePull().address, {
    live: false,
    retry: false,
    refetchOnMount: "always",
    refetchOnWindowFocus: "always",
    refetchInterval: ({ state }) => state.data?.againInMs ?? AFTER_FAILURE_MS,
    notifyOnChangeProps: [],
  });
}
