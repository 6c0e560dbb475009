import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { useWorkspace } from "@/components/data/data-provider";
import { useCommand } from "@/components/data/use-command";
import { settingsHref } from "@/components/links";
import { useCan } from "@/components/shell/viewer";
import { usePull } from "./pull-context";

interface AskAi {
  available: boolean;
  pending: boolean;
  /** Starts a review and opens the Review tab. */
  start(): void;
}

export function useAskAi(): AskAi {
  const { pull, hrefOf } = usePull();
  const workspace = useWorkspace();
  const canReview = useCan("review");
  const router = useRouter();
  const openReview = (): void => router.push(hrefOf("review"));
  const command = useCommand("startReview", {
    toastErrors: false,
    onSuccess({ status }) {
      if (status === "started") return openReview();
      toast("A review is already running for this pull request", { action: { label: "View", onClick: openReview } });
    },
    onError({ code, message }) {
      const settings = { label: "Open Settings", onClick: () => router.push(settingsHref(workspace, "connections")) };
      toast.error(message, code === "not_configured" ? { action: settings, duration: 15_000 } : {});
    },
  });
  return {
    available: pull.state === "open" && canReview,
    pending: command.isPending,
    start: () => command.mutate({ pullRequestId: pull.id }),
  };
}
