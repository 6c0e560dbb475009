import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useWorkspace } from "@/components/data/data-provider";
import type { RequestError } from "@/components/data/request-error";
import type { Output } from "@/components/data/types";
import { useCommand } from "@/components/data/use-command";
import { settingsHref } from "@/components/links";
import { useCan } from "@/components/shell/viewer";
import { EstimateDialog } from "./estimate-dialog";
import { usePull } from "./pull-context";

interface AskAi {
  available: boolean;
  pending: boolean;
  /** Starts a review and opens the Review tab. For a large pull request it opens `dialog` first. */
  start(): void;
  dialog: ReactNode;
}

export function useAskAi(): AskAi {
  const { pull, hrefOf } = usePull();
  const workspace = useWorkspace();
  const canReview = useCan("review");
  const router = useRouter();
  const openReview = (): void => router.push(hrefOf("review"));
  const handlers = {
    toastErrors: false,
    onSuccess({ status }: Output<"startReviewUnlessLarge">): void {
      if (status === "large") return;
      if (status === "started") return openReview();
      toast("A review is already running for this pull request", { action: { label: "View", onClick: openReview } });
    },
    onError({ code, message }: RequestError): void {
      const settings = { label: "Open Settings", onClick: () => router.push(settingsHref(workspace, "connections")) };
      toast.error(message, code === "not_configured" ? { action: settings, duration: 15_000 } : {});
    },
  };
  const ask = useCommand("startReviewUnlessLarge", handlers);
  const confirm = useCommand("startReview", handlers);
  const pullRequestId = pull.id;
  return {
    available: pull.state === "open" && canReview,
    pending: ask.isPending,
    start: () => ask.mutate({ pullRequestId }),
    dialog: ask.data?.status === "large" && (
      <EstimateDialog
        size={ask.data.size}
        starting={confirm.isPending}
        onStart={(level) => confirm.mutate({ pullRequestId, level }, { onSuccess: ask.reset })}
        onClose={ask.reset}
      />
    ),
  };
}
