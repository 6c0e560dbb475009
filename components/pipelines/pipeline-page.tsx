"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { z } from "zod";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { pipelinesHref } from "@/components/links";
import { PageHeader } from "@/components/shell/page-header";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { targetOf } from "@/lib/review/graph";
import { parsePipeline } from "@/lib/review/pipelines/definition";
import { writesOf } from "@/lib/review/pipelines/step-kinds";
import type { PipelineDetail } from "@/lib/services/pipelines/get-pipelines";
import { CopyDialog } from "./copy-dialog";
import { PipelineActions } from "./pipeline-actions";
import { PipelineEditor } from "./pipeline-editor";
import { RunList } from "./run-list";
import { TriggerList } from "./trigger-list";
import { WritesNotice } from "./writes-notice";

/** `after` is the version that the edit began from. */
const typedSchema = z.object({ edit: z.object({ yaml: z.string(), after: z.number() }).nullable() });

export function PipelinePage({ name }: { name: string }): ReactNode {
  const query = useAppQuery("getPipeline", { name });
  return query.data ? <Pipeline key={name} pipeline={query.data} /> : <QueryError query={query} className="m-4" />;
}

function Pipeline({ pipeline }: { pipeline: PipelineDetail }): ReactNode {
  const { name, version, versions, triggers } = pipeline;
  const [workspace, router, isAdmin] = [useWorkspace(), useRouter(), useCan("admin")];
  const kept = useDraft(`pipeline:${name}`, { edit: null }, typedSchema);
  const draft = isAdmin && version !== null ? kept.value.edit : null;
  const [dialog, setDialog] = useState<"copy" | "delete" | null>(null);
  const save = useCommand("savePipeline", {
    // What was typed during the save builds on the version that it made.
    onSuccess: (saved, sent) =>
      kept.change({ edit: draft && draft.yaml !== sent.yaml ? { yaml: draft.yaml, after: saved.version } : null }),
  });
  const remove = useCommand("deletePipeline", {
    toastErrors: false,
    onSuccess() {
      kept.discard();
      router.push(pipelinesHref(workspace));
    },
  });
  const yaml = draft?.yaml ?? versions[0]?.yaml ?? "";
  const edit =
    isAdmin && version !== null
      ? (text: string): void => kept.change({ edit: { yaml: text, after: draft?.after ?? version } })
      : undefined;
  const isTyped = !versions.some((each) => each.yaml === yaml);
  const newer = draft && !save.isPending ? versions.find((each) => each.version > draft.after) : undefined;
  const { value: definition, mistakes } = parsePipeline(yaml);

  return (
    <>
      <PageHeader title={name}>{!draft && <PipelineActions pipeline={pipeline} />}</PageHeader>
      <div className="mx-auto flex max-w-6xl flex-col gap-4 p-4 md:p-6">
        <div className="flex flex-wrap items-center gap-2">
          <p className="min-w-0 flex-1 basis-72 wrap-anywhere text-muted">{pipeline.description}</p>
          {edit && (
            <Select
              aria-label="Version"
              // Another version would replace what was typed, and one arrow key chooses it.
              disabled={!versions.some((each) => each.yaml === yaml)}
              className="w-fit"
              value={versions.find((each) => each.yaml === yaml)?.version ?? ""}
              onChange={({ target }) =>
                edit(versions.find((each) => String(each.version) === target.value)?.yaml ?? yaml)
              }
            >
              {draft && <option value="">Not saved</option>}
              {versions.map((each) => (
                // Choosing one would replace what was typed.
                <option
                  key={each.version}
                  value={each.version}
                  disabled={isTyped}
                >{`Version ${each.version}, by ${each.savedBy}`}</option>
              ))}
            </Select>
          )}
          {isAdmin && targetOf(pipeline.graph) !== "workspace" && (
            <Button onClick={() => setDialog("copy")}>Make a copy</Button>
          )}
          {edit && <Button onClick={() => setDialog("delete")}>Delete</Button>}
          <TriggerList triggers={triggers} />
        </div>
        <WritesNotice writes={definition ? writesOf(definition.graph) : pipeline.writes} />
        <PipelineEditor name={name} yaml={yaml} onChange={edit} />
        {draft && (
          <Notice
            className="sticky bottom-4 shadow-overlay"
            action={
              <>
                <Button onClick={kept.discard}>Discard</Button>
                <Button
                  variant="primary"
                  disabled={!definition}
                  loading={save.isPending}
                  onClick={() => save.mutate({ name, yaml, after: newer?.version ?? draft.after })}
                >
                  {newer ? `Save over version ${newer.version}` : `Save as version ${draft.after + 1}`}
                </Button>
              </>
            }
          >
            {newer &&
              `${newer.savedBy} has saved version ${newer.version} since you began, and your text lacks its changes. `}
            {mistakes?.[0] ??
              (triggers.length > 0 && definition && writesOf(definition.graph).length > 0
                ? "Its triggers will start this version, which writes to GitHub."
                : "Not saved yet. Runs that have begun keep their version.")}
          </Notice>
        )}
        <RunList pipeline={name} />
      </div>
      {dialog === "copy" && <CopyDialog of={name} yaml={yaml} onClose={() => setDialog(null)} />}
      {dialog === "delete" && (
        <ConfirmDialog
          title={`Delete ${name}?`}
          description="Its versions and triggers go with it. Its runs stay."
          confirmLabel="Delete"
          command={remove}
          onConfirm={() => remove.mutate({ name })}
          onClose={() => setDialog(null)}
        />
      )}
    </>
  );
}
