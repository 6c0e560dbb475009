"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useWorkspace } from "@/components/data/data-provider";
import { fetchQuery, useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { planJuryHref } from "@/components/links";
import { useViewer } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { FileButton } from "@/components/ui/file-button";
import { FormDialog } from "@/components/ui/form-dialog";
import { Select, Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { messageOf } from "@/lib/app-error";
import { SAMPLE_PLAN } from "@/lib/sample/decisions/plan";
import { RepositorySelect } from "./repository-select";

export function PlanDialog({ onClose }: { onClose(): void }): ReactNode {
  const [router, workspace] = [useRouter(), useWorkspace()];
  const draft = useDraft("plan", { plan: useViewer().workspace.isSample ? SAMPLE_PLAN : "" });
  const { plan } = draft.value;
  const setPlan = (text: string): void => draft.change({ plan: text });
  const [source, setSource] = useState<{ repositoryId: string | null; pullNumber: number | null }>({
    repositoryId: null,
    pullNumber: null,
  });
  const { repositoryId, pullNumber } = source;
  // One arrow key picks a file, so what was typed before it is kept.
  const [{ typed, loaded }, setReplaced] = useState({ typed: "", loaded: "" });
  function load(text: string): void {
    setReplaced({ typed: plan === loaded ? typed : plan, loaded: text });
    setPlan(text);
  }
  const ask = useCommand("askJuryOnPlan", {
    toastErrors: false,
    onSuccess: ({ panelId }) => router.push(planJuryHref(workspace, panelId)),
  });
  return (
    <FormDialog
      size="lg"
      title="Jury on a plan"
      description="An architect, a security and a qa juror each vote alone, and list what must be settled."
      submitLabel="Ask the jury"
      command={ask}
      draft={draft}
      onSubmit={() => draft.clearAfter(ask.mutateAsync({ ...source, plan }))}
      onClose={onClose}
    >
      <Field label="Plan" hint="In Markdown. Paste it, upload it, or pick a file below.">
        <Textarea
          rows={12}
          className="font-mono text-xs/5"
          value={plan}
          onChange={({ target }) => setPlan(target.value)}
        />
      </Field>
      {typed !== "" && typed !== plan && plan === loaded && (
        <Notice
          action={
            <Button size="sm" onClick={() => setPlan(typed)}>
              Bring it back
            </Button>
          }
        >
          The file replaced what you had typed.
        </Notice>
      )}
      <FileButton
        size="sm"
        className="w-fit"
        label="Upload a file"
        accept=".md,.markdown,.mdx,.txt"
        maxMegabytes={2}
        onRead={({ text }) => load(text)}
      />
      <div className="grid gap-4 sm:grid-cols-3">
        <Field label="Repository" hint="The jurors can read it.">
          <RepositorySelect value={repositoryId} onChange={(id) => setSource({ repositoryId: id, pullNumber: null })} />
        </Field>
        {repositoryId && (
          <FileFields
            source={{ repositoryId, pullNumber }}
            onPull={(number) => setSource({ repositoryId, pullNumber: number })}
            onRead={load}
          />
        )}
      </div>
    </FormDialog>
  );
}

interface FileFieldsProps {
  source: { repositoryId: string; pullNumber: number | null };
  onPull(number: number | null): void;
  onRead(text: string): void;
}

function FileFields({ source, onPull, onRead }: FileFieldsProps): ReactNode {
  const workspace = useWorkspace();
  const files = useAppQuery("listPlanFiles", source, { live: false });
  const read = (path: string): unknown =>
    path &&
    fetchQuery(workspace, "readPlanFile", { ...source, path }).then(onRead, (error: unknown) =>
      toast.error(messageOf(error)),
    );
  return (
    <>
      <Field label="At">
        <Select value={source.pullNumber ?? ""} onChange={({ target }) => onPull(Number(target.value) || null)}>
          <option value="">The default branch</option>
          {files.data?.pulls.map(({ number, title }) => (
            <option key={number} value={number}>
              #{number} {title}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="File">
        <Select
          key={JSON.stringify(source)}
          disabled={!files.data?.paths.length}
          onChange={({ target }) => read(target.value)}
        >
          <option value="">
            {files.isPending ? "Reading…" : files.data?.paths.length ? "Pick one…" : "No Markdown file"}
          </option>
          {files.data?.paths.map((path) => (
            <option key={path}>{path}</option>
          ))}
        </Select>
      </Field>
      <QueryError query={files} className="col-span-full" />
    </>
  );
}
