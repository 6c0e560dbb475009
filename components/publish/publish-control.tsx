"use client";

import { ArrowUpRight, Send } from "lucide-react";
import { useRouter } from "next/navigation";
import { memo, useEffect, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { rowHref } from "@/components/inbox/use-row-cursor";
import { inboxHref, pullHref } from "@/components/links";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button, ButtonLink } from "@/components/ui/button";
import { QueryError } from "@/components/ui/query-error";
import { Tooltip } from "@/components/ui/tooltip";
import { hasFailed } from "@/lib/review/pass";
import { plural } from "@/lib/util/format";
import { PublishDialog } from "./publish-dialog";

/** “Stop looking” becomes available after a time, and no live update announces that. */
const SENDING_POLL_MS = 5000;

const TITLES = { publish: "Publish to GitHub", update: "Publish update" };

export const PublishControl = memo(function PublishControl(): ReactNode {
  const { pull } = usePull();
  const mayPublish = useCan("publish");
  const query = useAppQuery(
    "getPublishState",
    { pullRequestId: pull.id },
    {
      refetchInterval: ({ state: { data } }) =>
        (data?.latest?.status === "sending" || data?.own?.status === "sending") && SENDING_POLL_MS,
    },
  );
  const state = query.data;
  const { action = null, latest = null, own: last = null, delivered = null, draftComments = 0 } = state ?? {};
  const [open, setOpen] = useState(false);
  /** The publication that this tab asked for. */
  const [ownId, setOwnId] = useState<string | null>(null);
  const own = [last, latest].find((attempt) => attempt?.id === ownId)?.status ?? null;
  const sending = last?.status === "sending" || own === "sending";
  const arrived = last?.url && !last.withPass && action === null ? last : delivered;
  const [thenNext, setThenNext] = useState(false);
  const next = useNextReview(open || thenNext);
  const inbox = inboxHref(useWorkspace());
  const router = useRouter();
  // Stay on this page if a notice says that what was sent differs from the preview.
  const onward =
    own === "published" && thenNext && !(last?.id === ownId ? last : delivered)?.notices.length
      ? (next ?? inbox)
      : null;

  useShortcut("publish", () => setOpen(true), { enabled: mayPublish && state !== undefined && !sending });
  useEffect(() => {
    if (own === "published") toast.success("Published", { id: ownId ?? undefined });
  }, [own, ownId]);
  useEffect(() => {
    if (onward) router.push(onward);
  }, [onward, router]);

  if (own === "outdated" || own === "refused" || own === "stopped") {
    setOwnId(null);
    setOpen(own === "outdated");
  } else if (open && sending) {
    setOpen(false);
  }

  const title = action ? TITLES[action] : "Publish your review";
  const passIsNext = action !== null && !state?.onlyHeldBack && !(pull.pass && hasFailed(pull.pass));
  return (
    <>
      {!state && <QueryError query={query} />}
      {arrived?.url && (
        <ButtonLink href={arrived.url} target="_blank" rel="noopener noreferrer">
          Published review
          <ArrowUpRight aria-hidden />
        </ButtonLink>
      )}
      {state && mayPublish && (
        <Tooltip
          content={
            <>
              Preview what will be sent <ShortcutKeys id="publish" />
            </>
          }
        >
          <Button
            variant={passIsNext || draftComments > 0 ? "primary" : "secondary"}
            loading={sending}
            onClick={() => setOpen(true)}
          >
            <Send aria-hidden />
            {sending ? "Publishing…" : title}
            {draftComments > 0 && !sending && (
              <span className="rounded-full border border-current px-1.5 text-xs/4 tabular-nums">
                <span aria-hidden>{draftComments}</span>
                <span className="sr-only">with {plural(draftComments, "draft comment")}</span>
              </span>
            )}
          </Button>
        </Tooltip>
      )}
      {open && state && (
        <PublishDialog
          title={title}
          state={state}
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

/** The address of the pull request that has waited longest for the reader, this one aside; null when there is none. */
function useNextReview(enabled: boolean): string | null {
  const workspace = useWorkspace();
  const { address } = usePull();
  const here = pullHref(workspace, address, "review").toLowerCase();
  const inbox = useAppQuery("getInbox", {}, { enabled }).data;
  // An inbox that is not personal leaves every unpublished review to its reader.
  const queue = inbox?.groups.filter(({ group }) => group === "turn" || (group === "triage" && !inbox.isPersonal));
  const next = queue
    ?.flatMap(({ rows }) => rows)
    .find((row) => pullHref(workspace, row, "review").toLowerCase() !== here);
  return next ? rowHref(workspace, next) : null;
}
