"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { LinkGitHub } from "@/components/github-link/link-github";
import { usePull } from "@/components/pull/pull-context";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Skeleton } from "@/components/ui/skeleton";
import type { PublishState } from "@/lib/services/publishing/get-publish-state";
import type { Preview } from "@/lib/services/publishing/preview-publication";
import { plural } from "@/lib/util/format";
import { DraftForm } from "./draft-form";
import { EventChoice } from "./event-choice";
import { PreviewPane } from "./preview-pane";
import { usePublishDraft } from "./use-publish-draft";

interface PublishDialogProps {
  title: string;
  state: PublishState;
  /** Another review waits for triage. */
  hasNext: boolean;
  onClose(): void;
  onStarted(publicationId: string, thenNext: boolean): void;
}

export function PublishDialog({ title, state, hasNext, onClose, onStarted }: PublishDialogProps): ReactNode {
  const pullRequestId = usePull().pull.id;
  const { draft: typed, settled, isSettled, change, markSent } = usePublishDraft(state.arrivedIds);
  const linkQuery = useAppQuery("getGitHubLink", {});
  const { data: link, refetch: refetchLink } = linkQuery;
  const remember = useCommand("setPostAsMe");
  const asSelf = typed.asSelf ?? link?.asMe ?? false;
  const draft = { ...typed, asSelf };
  const needsLink = asSelf && link !== undefined && (link.status !== "linked" || link.unavailable !== null);
  // Not live: the text must not change under someone who is reading it, and the server refuses one that is out of date.
  const query = useAppQuery(
    "previewPublication",
    { pullRequestId, draft: { ...settled, asSelf } },
    { live: false, staleTime: 0, gcTime: 0, placeholderData: keepPreviousData, enabled: !!link && !needsLink },
  );
  const [last, setLast] = useState<{ preview: Preview; withPass: boolean } | null>(null);
  const [changed, setChanged] = useState(false);
  if (query.data && query.data !== last?.preview) {
    if (last?.withPass === settled.withPass && last.preview.basis !== query.data.basis) setChanged(true);
    setLast({ preview: query.data, withPass: settled.withPass });
  }
  const preview = needsLink ? null : (last?.preview ?? null);
  const [acknowledged, setAcknowledged] = useState<string[]>([]);
  const isAcknowledged = preview?.objections.every((objection) => acknowledged.includes(objection)) ?? true;

  const thenNext = useRef(false);
  const publish = useCommand("publishReview", {
    toastErrors: false,
    async onSuccess(result) {
      if (result.status === "started") markSent(result.publicationId, preview?.verdict !== null);
      if (result.status !== "outdated") return onStarted(result.publicationId, thenNext.current);
      setChanged(true);
      await query.refetch();
    },
  });
  // The failure may be the first sign that the link was revoked.
  const failure = query.error ?? publish.error;
  useEffect(() => {
    if (failure) void refetchLink();
  }, [failure, refetchLink]);

  const replies = preview?.writes.filter(({ kind }) => kind === "reply").length ?? 0;
  const behind = !isSettled || query.isFetching || linkQuery.isPending;
  const busy = behind || publish.isPending;
  const isHeldUp = preview !== null && (preview.isEmpty || preview.pendingUrl !== null || !isAcknowledged);
  const unsendable = query.isError || linkQuery.isError || needsLink || isHeldUp;
  const problem = state.own?.withPass === false ? (state.own.problem ?? state.problem) : state.problem;
  function send(goOn: boolean): void {
    if (!preview || busy || unsendable) return;
    thenNext.current = goOn;
    publish.mutate({ pullRequestId, draft, acknowledged, fingerprint: preview.fingerprint });
  }
  function postAs(who: "workspace" | "self"): void {
    change({ asSelf: who === "self" });
    if (!link?.unavailable) remember.mutate({ asMe: who === "self" });
  }
  useShortcut("sendReview", () => send(false), { inDialog: true, whileTyping: true });

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="xl"
      title={title}
      className="flex h-[44rem] flex-col gap-3 *:shrink-0"
      footer={
        <>
          {preview && (
            <p className="mr-auto min-w-0 wrap-anywhere text-muted max-sm:basis-full">
              One review{replies > 0 && ` and ${plural(replies, "reply", "replies")}`}, posted as{" "}
              <span className="font-medium text-fg">{preview.identity.login}</span>
              {!preview.signed && (preview.identity.kind === "app" ? ", the GitHub App" : ", the owner of the token")}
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
      <QueryError query={linkQuery} />
      {!needsLink && <QueryError query={query} title="The preview could not be made" />}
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
      {preview?.pendingUrl && (
        <PendingReview login={preview.identity.login} url={preview.pendingUrl} onCheck={() => void query.refetch()} />
      )}
      {state.onlyHeldBack && draft.withPass && (
        <Notice>GitHub has all of this review, apart from what was left out. Tick what you want to send now.</Notice>
      )}
      <div className="grid grid-cols-1 gap-5 md:min-h-80 md:flex-1 md:grid-cols-[minmax(0,2fr)_minmax(0,3fr)] md:grid-rows-1">
        <div className="-m-1 flex min-h-0 flex-col gap-3 p-1 md:overflow-y-auto md:[&>section]:min-h-44">
          <SegmentedControl
            label="Post as"
            options={[
              { value: "workspace", label: "As Control Center" },
              { value: "self", label: "As me" },
            ]}
            value={asSelf ? "self" : "workspace"}
            onChange={postAs}
          />
          {needsLink && <LinkGitHub />}
          {preview && (
            <EventChoice
              preview={preview}
              draft={draft}
              acknowledged={isAcknowledged}
              onChange={change}
              onAcknowledge={(on) => setAcknowledged(on ? preview.objections : [])}
            />
          )}
          <DraftForm preview={preview} state={state} draft={draft} onChange={change} />
        </div>
        {preview && <PreviewPane writes={preview.isEmpty && !preview.verdict ? [] : preview.writes} behind={behind} />}
        {!preview && !unsendable && <Skeleton className="h-64 md:h-full" />}
      </div>
    </Dialog>
  );
}

function PendingReview({ login, url, onCheck }: { login: string; url: string; onCheck(): void }): ReactNode {
  const action = (
    <Button size="sm" onClick={onCheck}>
      Check again
    </Button>
  );
  return (
    <Notice tone="warning" title={`${login} has a pending review on GitHub`} action={action}>
      GitHub allows no other review beside it, and Control Center leaves it alone.{" "}
      <a href={url} target="_blank" rel="noopener noreferrer" className="underline">
        Submit or discard it there
      </a>{" "}
      first. What you wrote here is kept.
    </Notice>
  );
}
