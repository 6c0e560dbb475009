"use client";

import { useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useMessageDraft } from "@/components/data/use-draft";
import { LinkGitHub } from "@/components/github-link/link-github";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { Thread } from "@/lib/review/conversation";
import { writeMarker } from "@/lib/review/publish/markers";
import type { ThreadWrite } from "@/lib/services/threads/unsent-writes";
import { ReplySender } from "./reply-sender";
import { UnsentWrite } from "./unsent-write";

/** Reply, resolve and reopen, and what of that GitHub does not have yet. A viewer gets none of it. */
export function ThreadActions({ thread }: { thread: Thread }): ReactNode {
  return useCan("publish") && <Actions thread={thread} />;
}

/** In the thread that has the focus, which it unfolds, or else in the only one that is open. */
export function pressReply(): void {
  const focused = document.activeElement;
  const thread = focused?.closest("[data-thread]") ?? (focused?.querySelector("[data-thread]") && focused);
  if (thread?.matches("[data-folded]")) flushSync(() => thread.querySelector("button")?.click());
  const buttons = (thread ?? document).querySelectorAll<HTMLElement>("[data-reply]");
  if (buttons.length === 1) buttons[0]?.click();
}

function Actions({ thread }: { thread: Thread }): ReactNode {
  const { address, pull } = usePull();
  const link = useAppQuery("getGitHubLink", {}).data;
  const writes = useAppQuery("listThreadWrites", address).data ?? [];
  const draft = useMessageDraft(`reply:${pull.id}:${thread.id}`);
  const reply = useCommand("replyToThread", {
    toastErrors: false,
    changeOf: ({ pullRequestId }) => ({ sort: "anything", pullRequestId }),
  });
  const resolve = useCommand("setThreadResolved");
  const discard = useCommand("discardThreadWrite");
  const [opened, setOpened] = useState(false);
  const [isTyping, setIsTyping] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  const replyButton = useRef<HTMLButtonElement>(null);

  const { text } = draft.value;
  const isOpen = opened || text !== "";
  const target = { ...address, threadId: thread.id, asMe: link?.asMe ?? false };
  // The conversation may have a reply a moment before its write has ended.
  const unsent = writes.filter(
    ({ threadId, key }) => threadId === thread.id && !thread.posts.some(({ body }) => body.includes(writeMarker(key))),
  );
  const isResolving = resolve.isPending || unsent.some(({ kind, refused }) => kind !== "reply" && !refused);

  function open(): void {
    flushSync(() => setOpened(true));
    box.current?.focus();
  }

  function close(): void {
    flushSync(() => {
      setOpened(false);
      setIsTyping(false);
    });
    replyButton.current?.focus();
  }

  async function send(): Promise<void> {
    if (!link || reply.isPending) return;
    if (await draft.clearAfter(reply.mutateAsync({ ...target, text }))) {
      if (box.current?.form?.contains(document.activeElement)) close();
      else setOpened(false);
    }
  }

  function cancel(): void {
    draft.change({ text: "" });
    reply.reset();
    close();
  }

  function takeBack({ key, text: typed }: ThreadWrite): void {
    draft.change({ text: [typed, text].filter(Boolean).join("\n\n") });
    discard.mutate({ ...address, key });
    open();
  }

  useShortcut("submitForm", () => void send(), { whileTyping: true, enabled: isTyping });

  const resolveButton = thread.resolved !== null && (
    <Button
      size="sm"
      disabled={!link}
      loading={isResolving}
      onClick={() => resolve.mutate({ ...target, resolved: !thread.resolved })}
    >
      {thread.resolved ? "Reopen thread" : "Resolve thread"}
    </Button>
  );
  return (
    <div className="flex flex-col gap-2 border-t px-3 py-2">
      {unsent.map((write) => (
        <UnsentWrite
          key={write.key}
          write={write}
          onEdit={() => takeBack(write)}
          onDiscard={() => discard.mutate({ ...address, key: write.key })}
        />
      ))}
      {link?.asMe && (isOpen || resolve.isError || unsent.some(({ refused }) => refused)) && <LinkGitHub />}
      {isOpen ? (
        <form
          className="flex flex-col gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            void send();
          }}
        >
          <Textarea
            ref={box}
            data-reply
            aria-label="Your reply"
            rows={3}
            value={text}
            onClick={() => box.current?.focus()}
            onFocus={() => {
              setOpened(true);
              setIsTyping(true);
            }}
            onBlur={() => setIsTyping(false)}
            onChange={(event) => draft.change({ text: event.target.value })}
            onKeyDown={(event) => event.key === "Escape" && text === "" && close()}
          />
          {reply.error && <Notice tone="danger">{reply.error.message}</Notice>}
          {link && <ReplySender link={link} />}
          <div className="flex flex-wrap gap-2">
            <Button size="sm" type="submit" variant="primary" disabled={!link} loading={reply.isPending}>
              Send reply
              <ShortcutKeys id="submitForm" className="-mr-1 max-sm:hidden" />
            </Button>
            <Button size="sm" onClick={cancel}>
              {text === "" ? "Cancel" : "Discard"}
            </Button>
            {resolveButton}
          </div>
        </form>
      ) : (
        <div className="flex flex-wrap items-center gap-2">
          <Button ref={replyButton} data-reply size="sm" onClick={open}>
            Reply
          </Button>
          {resolveButton}
          {link?.asMe && link.login && <span className="text-xs text-muted">as @{link.login}</span>}
        </div>
      )}
    </div>
  );
}
