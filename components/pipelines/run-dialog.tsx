"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useCommand } from "@/components/data/use-command";
import { RepositorySelect } from "@/components/decisions/repository-select";
import { runHref } from "@/components/links";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { targetOf } from "@/lib/review/graph";
import type { PipelineView } from "@/lib/services/pipelines/get-pipelines";
import { InputFields, inputsIn } from "./input-fields";
import { PullField } from "./pull-field";
import { useTyped } from "./use-typed";
import { WritesNotice } from "./writes-notice";

const SOURCES = [
  { value: "text", label: "Typed text" },
  { value: "issue", label: "GitHub issue" },
] as const;

interface RunDialogProps {
  pipeline: PipelineView;
  /** The ticket, for a pipeline with a coder. */
  finding?: { id: string; title: string };
  onClose(): void;
}

export function RunDialog({ pipeline, finding, onClose }: RunDialogProps): ReactNode {
  const [workspace, router] = [useWorkspace(), useRouter()];
  const [targetId, setTargetId] = useState<string>();
  const [issue, setIssue] = useState<string | null>(null);
  const [draft, bind] = useTyped(`run:${pipeline.name}:${finding?.id ?? ""}`, {});
  const [dryRun, setDryRun] = useState(false);
  const run = useCommand("runPipeline", {
    toastErrors: false,
    onSuccess: ({ status, runId }) => status === "started" && router.push(runHref(workspace, runId)),
  });
  const codes = targetOf(pipeline.graph) === "repository";
  const target = codes
    ? { repositoryId: targetId, findingId: finding?.id, issueNumber: issue ? Number(issue) : undefined }
    : { pullRequestId: targetId };

  function submit(): void {
    const inputs = inputsIn(draft.value, pipeline.inputs);
    const running = run.mutateAsync({ pipeline: pipeline.name, ...target, inputs, dryRun });
    // The text of a dry run is wanted again for the real one.
    void draft.clearAfter(running.then(({ status }) => status === "started" && !dryRun));
  }

  return (
    <FormDialog
      title={`Run ${pipeline.name}`}
      description={finding?.title ?? pipeline.description}
      submitLabel={dryRun ? "Start a dry run" : "Start"}
      command={{ ...run, isSuccess: run.data?.status === "started" }}
      draft={draft}
      onSubmit={submit}
      onClose={onClose}
    >
      {targetOf(pipeline.graph) === "pull" && <PullField onChange={setTargetId} />}
      {codes && !finding && (
        <>
          <Field label="Repository">
            <RepositorySelect none="Choose…" value={targetId ?? null} onChange={(id) => setTargetId(id ?? undefined)} />
          </Field>
          <SegmentedControl
            label="Ticket from"
            className="self-start"
            options={SOURCES}
            value={issue === null ? "text" : "issue"}
            onChange={(source) => setIssue(source === "issue" ? "" : null)}
          />
        </>
      )}
      {issue !== null && (
        <Field label="Issue number">
          <Input required type="number" min={1} value={issue} onChange={({ target: { value } }) => setIssue(value)} />
        </Field>
      )}
      <InputFields inputs={pipeline.inputs} except={finding || issue !== null ? "ticket" : undefined} bind={bind} />
      {pipeline.writes.length > 0 && (
        <Checkbox label="Dry run" checked={dryRun} onCheckedChange={(checked) => setDryRun(checked === true)} />
      )}
      {dryRun ? (
        <Notice>The agents work, and the run shows what it would post. Nothing goes to GitHub.</Notice>
      ) : (
        <WritesNotice writes={pipeline.writes} />
      )}
      {run.data?.status === "already_running" && (
        <Notice tone="danger" title="Nothing was started">
          This pull request is busy with{" "}
          <Link className="link" href={runHref(workspace, run.data.runId)}>
            another run
          </Link>
          .
        </Notice>
      )}
    </FormDialog>
  );
}
