"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { CodeBlock } from "@/components/ui/code-block";
import { Fold } from "@/components/ui/fold";
import { QueryError } from "@/components/ui/query-error";
import { OUTCOME_WORDS, PLACE_WORDS, type Proof } from "@/lib/review/replay/proof";

export function TestRuns({ proof: { test, runs, replayId } }: { proof: Proof }): ReactNode {
  if (!test) return null;
  return (
    <div>
      <Fold summary={<span className="truncate font-mono text-xs">{test.path}</span>}>
        <CodeBlock>{test.content.trimEnd()}</CodeBlock>
        <CodeBlock>{test.command}</CodeBlock>
      </Fold>
      <ul aria-label="Test runs">
        {runs.map(({ at, outcome }) => {
          const words = `${PLACE_WORDS[at]}: ${OUTCOME_WORDS[outcome]}`;
          return (
            <li key={at}>
              {outcome === "absent" ? (
                <p className="pl-5.5 leading-6 text-muted">{words}</p>
              ) : (
                <Fold summary={words}>
                  <Output replayId={replayId} at={at} />
                </Fold>
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function Output({ replayId, at }: { replayId: string; at: string }): ReactNode {
  const query = useAppQuery("getReplay", { replayId }, { live: false });
  if (!query.data) return <QueryError query={query} />;
  return (
    <CodeBlock>
      {query.data.commands.find(({ label }) => label === at)?.output.trim() || "It printed nothing."}
    </CodeBlock>
  );
}
