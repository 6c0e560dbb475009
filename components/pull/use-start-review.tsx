import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useWorkspace } from "@/components/data/data-provider";
import type { RequestError } from "@/components/data/request-error";
import type { Output } from "@/components/data/types";
import { useCommand } from "@/components/data/use-command";
import { pullHref, settingsHref, type PullAddress } from "@/components/links";
import type { Scope } from "@/lib/review/run-settings";
import { EstimateDialog } from "./estimate-dialog";

export interface ReviewStarter {
  /** The scope of the review that is being started. */
  starting: Scope | null;
  /** Starts a review and opens the Review tab. For a large pull request it opens `dialog` first. */
  start(scope: Scope): void;
  dialog: ReactNode;
}

export function useStartReview(pull: PullAddress & { id: string }): ReviewStarter {
  const workspace = useWorkspace();
  const router = useRouter();
  const openReview = (): void => router.push(pullHref(workspace, pull, "review"));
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
  const scope = ask.variables?.scope ?? "changes";
  return {
    starting: ask.isPending ? scope : null,
    start: (chosen) => ask.mutate({ pullRequestId, scope: chosen }),
    dialog: ask.data?.status === "large" && (
      <EstimateDialog
        pullRequestId={pullRequestId}
        scope={scope}
        size={ask.data.size}
        starting={confirm.isPending}
        onStart={(level) => confirm.mutate({ pullRequestId, level, scope }, { onSuccess: ask.reset })}
        onClose={ask.reset}
      />
    ),
  };
}
