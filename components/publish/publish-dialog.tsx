"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import type { Delivery } from "@/lib/services/publishing/get-publish-state";
import type { Preview } from "@/lib/services/publishing/preview-publication";
import { plural } from "@/lib/util/format";
import { DraftForm } from "./draft-form";
import { PreviewPane } from "./preview-pane";
import { usePublishDraft } from "./use-publish-draft";

interface PublishDialogProps {
  passId: string;
  delivered: Delivery | null;
  arrivedIds: string[];
  onlyHeldBack: boolean;
  /** Why the last attempt did not publish. */
  problem: string | null;
  /** Another review waits for triage. */
  hasNext: boolean;
  onClose(): void;
  onStarted(publicationId: string, thenNext: boolean): void;
}

export function PublishDialog({
  passId,
  delivered,
  arrivedIds,
  onlyHeldBack,
  problem,
  hasNext,
  onClose,
  onStarted,
}: PublishDialogProps): ReactNode {
  const { draft, settled, isSettled, change, markSent } = usePublishDraft(arrivedIds);
  // Not live: the text must not change under someone who is reading it, and the server refuses one that is out of date.
  const query = useAppQuery(
    "previewPublication",
    { passId, draft: settled },
    { live: false, staleTime: 0, gcTime: 0, placeholderData: keepPreviousData },
  );
  const [preview, setPreview] = useState<Preview | null>(null);
  const [changed, setChanged] = useState(false);
  if (query.data && query.data !== preview) {
    if (preview && preview.basis !== query.data.basis) setChanged(true);
    setPreview(query.data);
  }

  const thenNext = useRef(false);
  const publish = useCommand("publishReview", {
    toastErrors: false,
    async onSuccess(result) {
      if (result.status === "started") markSent(result.publicationId);
      if (result.status !== "outdated") return onStarted(result.publicationId, thenNext.current);
      setChanged(true);
      await query.refetch();
    },
  });
  const replies = preview?.writes.filter(({ kind }) => kind === "reply").length ?? 0;
  const behind = !isSettled || query.isFetching;
  const busy = behind || publish.isPending;
  const unsendable = query.isError || (preview?.isEmpty ?? false);
  function send(goOn: boolean): void {
    if (!preview || busy || unsendable) return;
    thenNext.current = goOn;
    publish.mutate({ passId, draft, fingerprint: preview.fingerprint });
  }
  useShortcut("sendReview", () => send(false), { inDialog: true, whileTyping: true });

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="xl"
      title={delivered ? "Publish update" : "Publish to GitHub"}
      className="flex h-[44rem] flex-col gap-3 *:shrink-0"
      footer={
        <>
          {preview && (
            <p className="mr-auto min-w-0 wrap-anywhere text-muted max-sm:basis-full">
              One review{replies > 0 && ` and ${plural(replies, "reply", "replies")}`}, posted as{" "}
              <span className="font-medium text-fg">{preview.identity.login}</span>
              {preview.identity.kind === "app" ? ", the GitHub App" : ", the owner of the token"}
            </p>
          )}
          <Button onClick={onClose}>Cancel</Button>
          {hasNext && (
            <Button disabled={busy || unsendable} onClick={() => send(true)}>
              Publish and next
            </Button>
          )}
          <Button variant="primary" loading={busy} disabled={unsendable} onClick={() => send(false)}>
            <Send aria-hidden />
            Publish
            <ShortcutKeys id="sendReview" className="-mr-1 max-sm:hidden" />
          </Button>
        </>
      }
    >
      <QueryError query={query} title="The preview could not be made" />
      {publish.error && (
        <Notice tone="danger" title="Not published">
          {publish.error.message}
        </Notice>
      )}
      {changed ? (
        <Notice tone="warning" title="This preview is new">
          The review or the pull request changed after the last one, and nothing was sent. Read it again.
        </Notice>
      ) : (
        problem && <Notice tone="warning">{problem}</Notice>
      )}
      {onlyHeldBack && (
        <Notice>GitHub has all of this review, apart from what was left out. Tick what you want to send now.</Notice>
      )}
      <div className="grid grid-cols-1 gap-5 md:min-h-80 md:flex-1 md:grid-cols-[minmax(0,2fr)_minmax(0,3fr)] md:grid-rows-1">
        {preview && <DraftForm preview={preview} draft={draft} onChange={change} />}
        {preview && <PreviewPane writes={preview.writes} behind={behind} />}
        {!preview && !query.isError && [0, 1].map((column) => <Skeleton key={column} className="h-64 md:h-full" />)}
      </div>
    </Dialog>
  );
}
