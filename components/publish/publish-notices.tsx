"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Attempt } from "@/lib/services/publishing/get-publish-state";

const toneOf = (attempt: Attempt | null): "danger" | "warning" =>
  attempt?.status === "refused" ? "danger" : "warning";

/** What holds a publication up, why the last one failed, and where what was sent differs from its preview. */
export function PublishNotices(): ReactNode {
  const state = useAppQuery("getPublishState", { pullRequestId: usePull().pull.id }).data;
  const alone = state?.own?.withPass === false ? state.own : null;
  const latest = alone?.status === "sending" ? alone : state?.latest;
  const notices = [...(state?.delivered?.notices ?? []), ...(alone?.notices ?? [])];
  const stop = useCommand("stopPublishing");
  const stopButton = (label: string): ReactNode =>
    latest?.canStop && (
      <Button size="sm" loading={stop.isPending} onClick={() => stop.mutate({ publicationId: latest.id })}>
        {label}
      </Button>
    );

  return (
    <div className="flex flex-col gap-2 border-b px-4 py-2 empty:hidden sm:px-6">
      {latest?.holdUp === "unclear" && (
        <Notice tone="warning" title="GitHub's answer was lost" action={stopButton("Stop looking")}>
          What was sent may have been stored all the same. Control Center keeps looking for it there, and will not send
          it twice.
        </Notice>
      )}
      {latest?.resumesAt && (
        <Notice tone="warning" title="Waiting for GitHub's rate limit" action={stopButton("Stop waiting")}>
          Publishing goes on by itself at {new Date(latest.resumesAt).toLocaleTimeString()}.
        </Notice>
      )}
      {latest?.holdUp === null && latest.canStop && (
        <Notice tone="warning" title="Publishing is taking unusually long" action={stopButton("Stop waiting")}>
          If this lasts, check that the worker is running.
        </Notice>
      )}
      {state?.problem && <Notice tone={toneOf(state.latest)}>{state.problem}</Notice>}
      {alone?.problem && <Notice tone={toneOf(alone)}>{alone.problem}</Notice>}
      {notices.map((notice, index) => (
        <Notice key={index}>{notice}</Notice>
      ))}
    </div>
  );
}
