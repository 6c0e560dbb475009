"use client";

import { ArrowUpRight, Send } from "lucide-react";
import { useRouter } from "next/navigation";
import { memo, useEffect, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { inboxHref, pullHref } from "@/components/links";
import { usePull } from "@/components/pull/pull-context";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button, ButtonLink } from "@/components/ui/button";
import { QueryError } from "@/components/ui/query-error";
import { Tooltip } from "@/components/ui/tooltip";
import { PublishDialog } from "./publish-dialog";

/** “Stop looking” becomes available after a time, and no live update announces that. */
const SENDING_POLL_MS = 5000;

interface PublishControlProps {
  passId: string;
  /** There is so little to publish that it is not the next thing to do. */
  quiet: boolean;
}

export const PublishControl = memo(function PublishControl({ passId, quiet }: PublishControlProps): ReactNode {
  const state = useAppQuery(
    "getPublishState",
    { passId },
    { refetchInterval: ({ state }) => state.data?.latest?.status === "sending" && SENDING_POLL_MS },
  );
  const { action = null, latest = null, delivered = null, problem = null, onlyHeldBack = false } = state.data ?? {};
  const [open, setOpen] = useState(false);
  /** The publication that this tab asked for. */
  const [ownId, setOwnId] = useState<string | null>(null);
  const own = latest?.id === ownId ? latest.status : null;
  const [thenNext, setThenNext] = useState(false);
  const next = useNextReview(open || thenNext);
  const inbox = inboxHref(useWorkspace());
  const router = useRouter();
  // Stay on this page if a notice says that what was sent differs from the preview.
  const onward = own === "published" && thenNext && !delivered?.notices.length ? (next ?? inbox) : null;

  useShortcut("publish", () => setOpen(true), { enabled: action !== null });
  useEffect(() => {
    if (own === "published") toast.success("Published", { id: ownId ?? undefined });
  }, [own, ownId]);
  useEffect(() => {
    if (onward) router.push(onward);
  }, [onward, router]);

  if (own === "outdated" || own === "refused" || own === "stopped") {
    setOwnId(null);
    setOpen(own === "outdated");
  } else if (open && action === null) {
    setOpen(false);
  }

  return (
    <>
      {!state.data && <QueryError query={state} />}
      {delivered?.url && (
        <ButtonLink href={delivered.url} target="_blank" rel="noopener noreferrer">
          Published review
          <ArrowUpRight aria-hidden />
        </ButtonLink>
      )}
      {(action !== null || latest?.status === "sending") && (
        <Tooltip
          content={
            <>
              Preview what will be sent <ShortcutKeys id="publish" />
            </>
          }
        >
          <Button
            variant={quiet || onlyHeldBack ? "secondary" : "primary"}
            loading={action === null}
            onClick={() => setOpen(true)}
          >
            <Send aria-hidden />
            {action === null ? "Publishing…" : action === "update" ? "Publish update" : "Publish to GitHub"}
          </Button>
        </Tooltip>
      )}
      {open && action !== null && (
        <PublishDialog
          key={delivered?.id}
          passId={passId}
          delivered={delivered}
          arrivedIds={state.data?.arrivedIds ?? []}
          onlyHeldBack={onlyHeldBack}
          problem={problem}
          hasNext={next !== null}
          onClose={() => setOpen(false)}
          onStarted={(publicationId, goOn) => {
            setThenNext(goOn);
            setOwnId(publicationId);
            setOpen(false);
          }}
        />
      )}
    </>
  );
});

/** The address of the review that has waited longest for triage, this one aside; null when there is none. */
function useNextReview(enabled: boolean): string | null {
  const workspace = useWorkspace();
  const { address } = usePull();
  const here = pullHref(workspace, address, "review").toLowerCase();
  const inbox = useAppQuery("getInbox", {}, { enabled }).data;
  const waiting = inbox?.groups.find(({ group }) => group === "triage")?.rows ?? [];
  return waiting.map((row) => pullHref(workspace, row, "review")).find((href) => href.toLowerCase() !== here) ?? null;
}
