"use client";

import { useEffect, useRef, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { QueryError } from "@/components/ui/query-error";
import { Spinner } from "@/components/ui/spinner";
import { isUnderWay } from "@/lib/review/run-status";
import type { SandboxLogView } from "@/lib/services/commands/get-sandbox-log";

const NEAR_THE_END_PX = 24;

function stageOf({ status, log, agent }: SandboxLogView): string {
  if (status === "queued") return "Waiting for a worker";
  if (log?.running) return log.stage;
  if (agent) return `The ${agent.replaceAll("_", " ")} is working`;
  return log ? "Working" : "Fetching the code";
}

/** The stage of a run that is under way, and the log of its latest command. Its worker passes its scope to `sandboxOf`. */
export function RunLog({ runId }: { runId: string }): ReactNode {
  const query = useAppQuery("getSandboxLog", { runId });
  if (!query.data) return <QueryError query={query} />;
  const { status, log } = query.data;
  return (
    <div className="flex min-w-0 flex-col gap-1.5 empty:hidden">
      {isUnderWay(status) && (
        <p role="status" className="flex items-center gap-2 text-muted">
          <Spinner />
          {stageOf(query.data)}…
        </p>
      )}
      {log?.output && <Output key={log.stage} label={`Log: ${log.stage}`} text={log.output} />}
    </div>
  );
}

/** It follows the end, unless the person has scrolled away from it. */
function Output({ label, text }: { label: string; text: string }): ReactNode {
  const box = useRef<HTMLPreElement>(null);
  const follows = useRef(true);
  useEffect(() => {
    if (follows.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [text]);
  return (
    <pre
      ref={box}
      role="log"
      aria-live="off"
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
      }}
      className="max-h-56 overflow-y-auto rounded-md border bg-subtle px-3 py-2 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap"
    >
      {text}
    </pre>
  );
}
