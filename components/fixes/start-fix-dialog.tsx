"use client";

import { useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { usePull } from "@/components/pull/pull-context";
import { PriorityBadge } from "@/components/review-badges/priority-badge";
import { Checkbox } from "@/components/ui/checkbox";
import { CodeSpans } from "@/components/ui/code-spans";
import { FormDialog } from "@/components/ui/form-dialog";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import type { Finding } from "@/lib/review/finding";
import { FIX_LABEL_WORDS, MAX_FINDINGS_PER_FIX } from "@/lib/review/fix";

const MAX_OFFERED = 100;

interface StartFixDialogProps {
  /** The live ones. */
  findings: Finding[];
  /** The ids that are ticked at first. */
  chosen: string[];
  onStarted(fixId: string): void;
  onClose(): void;
}

export function StartFixDialog({ findings, chosen, onStarted, onClose }: StartFixDialogProps): ReactNode {
  const pullRequestId = usePull().pull.id;
  const readiness = useAppQuery("getFixReadiness", { pullRequestId }, { live: false, gcTime: 0 });
  const start = useCommand("startFix", { toastErrors: false, onSuccess: ({ fixId }) => onStarted(fixId) });
  const [ticked, setTicked] = useState(chosen);
  const offered = [
    ...findings.filter(({ id }) => chosen.includes(id)),
    ...findings.filter(({ id }) => !chosen.includes(id)),
  ].slice(0, MAX_OFFERED);
  const findingIds = offered.map(({ id }) => id).filter((id) => ticked.includes(id));
  const { refusal, untested } = readiness.data ?? {};
  return (
    <FormDialog
      title="Fix findings"
      description={`An agent writes one patch for up to ${MAX_FINDINGS_PER_FIX} findings. Nothing goes to GitHub until you have seen it.`}
      submitLabel="Write the fix"
      command={start}
      onSubmit={() => start.mutate({ findingIds })}
      onClose={onClose}
    >
      {readiness.isPending && <Notice>Checking whether the patch can be tested…</Notice>}
      <QueryError query={readiness} title="Could not check whether the patch can be tested" />
      {refusal && !start.error && <Notice tone="danger">{refusal}</Notice>}
      {untested && !refusal && (
        <Notice tone="warning" title={`The patch will be labelled “${FIX_LABEL_WORDS.not_run}”`}>
          {untested}
        </Notice>
      )}
      <div role="group" aria-label="Findings to fix" className="flex max-h-80 flex-col gap-2 overflow-y-auto p-1">
        {offered.map(({ id, priority, title }) => (
          <Checkbox
            key={id}
            className="shrink-0"
            checked={ticked.includes(id)}
            disabled={!ticked.includes(id) && findingIds.length >= MAX_FINDINGS_PER_FIX}
            onCheckedChange={(on) => setTicked(on ? [...ticked, id] : ticked.filter((other) => other !== id))}
            label={
              <>
                <PriorityBadge priority={priority} />
                <span className="min-w-0 wrap-anywhere">
                  <CodeSpans text={title} />
                </span>
              </>
            }
          />
        ))}
      </div>
    </FormDialog>
  );
}
