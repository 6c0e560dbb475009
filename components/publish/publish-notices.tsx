"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

/** What holds a publication up, why the last one failed, and where what was sent differs from its preview. */
export function PublishNotices({ passId }: { passId: string }): ReactNode {
  const { latest, problem, delivered } = useAppQuery("getPublishState", { passId }).data ?? {};
  const stop = useCommand("stopPublishing");
  const stopButton = (label: string): ReactNode =>
    latest?.canStop && (
      <Button size="sm" loading={stop.isPending} onClick={() => stop.mutate({ passId })}>
        {label}
      </Button>
    );

  return (
    <>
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
      {problem && <Notice tone={latest?.status === "refused" ? "danger" : "warning"}>{problem}</Notice>}
      {delivered?.notices.map((notice, index) => (
        <Notice key={index}>{notice}</Notice>
      ))}
    </>
  );
}
