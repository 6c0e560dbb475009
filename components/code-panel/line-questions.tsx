"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import type { LinePick } from "@/components/files/picks";
import { usePull } from "@/components/pull/pull-context";
import { Exchange, QuestionForm } from "@/components/questions/questions";
import { useCan } from "@/components/shell/viewer";
import { Fold } from "@/components/ui/fold";
import { QueryError } from "@/components/ui/query-error";
import type { DiffSource, ShownCommits } from "@/lib/services/reviews/diff-source";
import { shortSha } from "@/lib/util/format";
import { CodeLines } from "./code-lines";
import { PlaceLink, type JumpTo } from "./place-link";

interface LineQuestionsProps {
  source: DiffSource;
  commits: ShownCommits;
  /** The file whose questions are listed. */
  path: string;
  picked: LinePick | null;
  jumpTo: JumpTo;
}

/** A field for a question about the selected lines, and what was asked about their file, newest first. */
export function LineQuestions({ source, commits, path, picked, jumpTo }: LineQuestionsProps): ReactNode {
  const pullRequestId = usePull().pull.id;
  const canAsk = useCan("review");
  const questions = useAppQuery("listQuestions", { pullRequestId, path });
  const isAskable = picked && (picked.lines.side === "head" || commits.since === null);
  return (
    <>
      {canAsk && isAskable && (
        <div className="flex flex-col gap-1">
          <p className="text-xs text-muted">
            <PlaceLink place={picked} jumpTo={jumpTo} />
          </p>
          <QuestionForm
            prompt="Ask about these lines"
            draftName={`${pullRequestId}:${path}`}
            about={{ pullRequestId, selected: { source, path, ...picked.lines } }}
          />
        </div>
      )}
      {canAsk && !isAskable && (
        <p className="text-muted">
          {picked
            ? "To ask about deleted lines, show the whole pull request."
            : "Select lines by their numbers, or with n and p, to ask the lead about them."}
        </p>
      )}
      <QueryError query={questions} />
      {!canAsk && questions.data?.length === 0 && <p className="text-muted">Nobody has asked about this file.</p>}
      <div aria-live="polite" className="flex flex-col gap-3">
        {questions.data?.toReversed().map(({ lines, ...question }) => (
          <div key={question.id} className="flex flex-col gap-1 border-t pt-3">
            {lines && (
              <p className="text-xs text-muted">
                <PlaceLink place={{ path, lines }} jumpTo={lines.headSha === commits.headSha ? jumpTo : undefined} />
                {lines.headSha !== commits.headSha && ` at ${shortSha(lines.headSha)}`}
              </p>
            )}
            {lines && lines.headSha !== commits.headSha && (
              <Fold summary="The lines as they were">
                <CodeLines firstLine={lines.start} lines={lines.code.split("\n")} />
              </Fold>
            )}
            <Exchange {...question} />
          </div>
        ))}
      </div>
    </>
  );
}
