"use client";

import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { decisionsHref } from "@/components/links";
import { BraintrustCard } from "@/components/panels/braintrust-card";
import { PanelFrame } from "@/components/panels/panel-frame";
import { PageHeader } from "@/components/shell/page-header";
import { useCan } from "@/components/shell/viewer";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Fold } from "@/components/ui/fold";
import { Markdown } from "@/components/ui/markdown";
import { QueryError } from "@/components/ui/query-error";
import { isUnderWay } from "@/lib/review/run-status";
import type { ConversationView } from "@/lib/services/panels/get-decisions";
import type { PanelView } from "@/lib/services/panels/get-panel";
import { plural } from "@/lib/util/format";
import { Composer } from "./composer";

const OPEN_EARLIER = 8;

export function ConversationPage({ conversationId }: { conversationId: string }): ReactNode {
  const query = useAppQuery("getConversation", { conversationId });
  const [canReview, canTriage] = [useCan("review"), useCan("triage")];
  const { title = "Conversation", repository, earlier = [], turns = [] } = query.data ?? {};
  return (
    <>
      <PageHeader title={title}>
        <span className="text-xs text-muted max-sm:hidden">{repository}</span>
        {canTriage && query.data && <DeleteButton conversationId={conversationId} />}
      </PageHeader>
      <div className="mx-auto flex max-w-4xl flex-col gap-4 p-4 md:p-6">
        <QueryError query={query} />
        {earlier.length > 0 && <Earlier messages={earlier} />}
        {turns.map((turn) => (
          <Turn key={turn.id} turn={turn} isLast={turn === turns.at(-1)} />
        ))}
        {canReview && query.data && (
          <Composer conversationId={conversationId} busy={turns.some(({ status }) => isUnderWay(status))} />
        )}
      </div>
    </>
  );
}

function Said({ by, text }: { by: string; text: string }): ReactNode {
  return (
    <article className="rounded-md bg-subtle px-3 py-2">
      <p className="mb-0.5 text-xs text-muted">{by}</p>
      <Markdown>{text}</Markdown>
    </article>
  );
}

function Earlier({ messages }: { messages: ConversationView["earlier"] }): ReactNode {
  return (
    <Fold
      summary={`${plural(messages.length, "message")} that it began with`}
      defaultOpen={messages.length <= OPEN_EARLIER}
    >
      <div className="mt-2 flex flex-col gap-2">
        {messages.map(({ role, text }, index) => (
          <Said key={index} by={role === "user" ? "Person" : "Assistant"} text={text} />
        ))}
      </div>
    </Fold>
  );
}

function Turn({ turn, isLast }: { turn: PanelView; isLast: boolean }): ReactNode {
  const { request, report, requestedBy } = turn;
  if (!("text" in request)) return <BraintrustCard panel={turn} retryable={isLast} />;
  return (
    <>
      <Said by={request.kind === "advisor" ? `${requestedBy}, to an advisor` : requestedBy} text={request.text} />
      <PanelFrame panel={turn} name={request.kind === "advisor" ? "Advisor" : "Lead"} retryable={isLast}>
        {report && "text" in report && <Markdown>{report.text}</Markdown>}
      </PanelFrame>
    </>
  );
}

function DeleteButton({ conversationId }: { conversationId: string }): ReactNode {
  const [router, workspace] = [useRouter(), useWorkspace()];
  const [asking, setAsking] = useState(false);
  const remove = useCommand("deleteConversation", {
    toastErrors: false,
    onSuccess: () => router.replace(decisionsHref(workspace)),
  });
  return (
    <>
      <IconButton icon={Trash2} label="Delete the conversation" onClick={() => setAsking(true)} />
      {asking && (
        <ConfirmDialog
          title="Delete this conversation?"
          description="Its messages, reports and traces go, for everyone. This cannot be undone."
          confirmLabel="Delete"
          command={remove}
          onConfirm={() => remove.mutate({ conversationId })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
