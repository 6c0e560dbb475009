import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { Spinner } from "@/components/ui/spinner";
import type { ThreadWrite } from "@/lib/services/threads/unsent-writes";

const WORDS = {
  reply: { sending: "Sending", refused: "Your reply was not posted" },
  resolve: { sending: "Resolving", refused: "The thread was not resolved" },
  reopen: { sending: "Reopening", refused: "The thread was not reopened" },
};

interface UnsentWriteProps {
  write: ThreadWrite;
  onEdit(): void;
  onDiscard(): void;
}

export function UnsentWrite({ write, onEdit, onDiscard }: UnsentWriteProps): ReactNode {
  const { kind, text, sender, refused, problem } = write;
  const actions = (
    <>
      {text && (
        <Button size="sm" onClick={onEdit}>
          Edit reply
        </Button>
      )}
      <Button size="sm" variant="ghost" onClick={onDiscard}>
        {text ? "Discard reply" : "Close"}
      </Button>
    </>
  );
  return (
    <div className="flex flex-col gap-1">
      {refused ? (
        <Notice tone="danger" title={WORDS[kind].refused} action={actions}>
          {problem}
        </Notice>
      ) : (
        <p role="status" className="flex items-center gap-1.5 text-xs/4.5 wrap-anywhere text-muted">
          <Spinner />
          {WORDS[kind].sending} as @{sender}… {problem}
        </p>
      )}
      {text && <Markdown>{text}</Markdown>}
    </div>
  );
}
