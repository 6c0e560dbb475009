import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { pullHref } from "@/components/links";
import { usePull } from "@/components/pull/pull-context";

/** The address of the review that has waited longest for triage, this one aside; null when there is none. */
export function useNextReview(enabled: boolean): string | null {
  const workspace = useWorkspace();
  const { address } = usePull();
  const here = pullHref(workspace, address, "review").toLowerCase();
  const inbox = useAppQuery("getInbox", {}, { enabled }).data;
  const waiting = inbox?.groups.find(({ group }) => group === "triage")?.rows ?? [];
  return waiting.map((row) => pullHref(workspace, row, "review")).find((href) => href.toLowerCase() !== here) ?? null;
}
