"use client";

import type { ReactNode } from "react";
import type { Input as CommandInput } from "@/components/data/types";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useMessageDraft } from "@/components/data/use-draft";
import { usePull } from "@/components/pull/pull-context";
import { CancelButton, RetryButton } from "@/components/runs/run-buttons";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { Spinner } from "@/components/ui/spinner";
import { isUnderWay } from "@/lib/review/run-status";
import type { QuestionView } from "@/lib/services/questions/list-questions";

/** The questions about one finding, or without one about the pull request, and a field for the next. */
export function Questions({ findingId = null }: { findingId?: string | null }): ReactNode {
  const pullRequestId = usePull().pull.id;
  const canAsk = useCan("review");
  const questions = useAppQuery("listQuestions", { pullRequestId, findingId });
  return (
    <div className="flex flex-col gap-3">
      <QueryError query={questions} />
      <div aria-live="polite" className="flex flex-col gap-3 empty:hidden">
        {questions.data?.map((each) => (
          <Exchange key={each.id} {...each} />
        ))}
      </div>
      {!canAsk && !findingId && questions.data?.length === 0 && (
        <p className="text-muted">Nobody has asked anything.</p>
      )}
      {canAsk && (
        <QuestionForm
          prompt={`Ask about this ${findingId ? "finding" : "pull request"}`}
          draftName={findingId ?? pullRequestId}
          about={{ pullRequestId, findingId }}
        />
      )}
    </div>
  );
}

interface QuestionFormProps {
  prompt: string;
  /** Names what is being typed, among this person's drafts of questions. */
  draftName: string;
  about: Omit<CommandInput<"askQuestion">, "question">;
}

export function QuestionForm({ prompt, draftName, about }: QuestionFormProps): ReactNode {
  const draft = useMessageDraft(`question:${draftName}`);
  const question = draft.value.text;
  const ask = useCommand("askQuestion");
  return (
    <form
      method="dialog"
      className="flex max-w-xl gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (ask.isPending || question.trim() === "") return;
        void draft.clearAfter(ask.mutateAsync({ ...about, question }));
      }}
    >
      <Input
        aria-label={prompt}
        placeholder={`${prompt}…`}
        value={question}
        onChange={(event) => draft.change({ text: event.target.value })}
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
      {question.trim() !== "" && (
        <Button type="submit" loading={ask.isPending}>
          Send
        </Button>
      )}
    </form>
  );
}

export function Exchange(question: Omit<QuestionView, "lines">): ReactNode {
  const { runId, status, askedBy, onGitHub, replyUrl, text, answer, problem, createdAt } = question;
  return (
    <article className="flex flex-col gap-1">
      <p className="text-xs text-muted">
        {askedBy} {replyUrl ? "replied" : "asked"}
        {onGitHub && " on GitHub"} <RelativeTime date={createdAt} />
      </p>
      <p className="font-medium wrap-anywhere whitespace-pre-wrap">{text}</p>
      {answer !== null && <Markdown className="border-l-2 pl-3">{answer}</Markdown>}
      {problem !== null && (
        <Notice tone="warning" title="No answer" action={!onGitHub && <RetryButton runId={runId} />}>
          {problem}
        </Notice>
      )}
      {isUnderWay(status) && (
        <p className="flex items-center gap-2 text-muted">
          <Spinner /> Reading the code… <CancelButton runId={runId} variant="ghost" />
        </p>
      )}
    </article>
  );
}
