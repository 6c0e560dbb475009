"use client";

import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import type { Output } from "@/components/data/types";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { CancelButton } from "@/components/runs/run-buttons";
import { RunLog } from "@/components/runs/run-log";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Textarea, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { isUnderWay } from "@/lib/review/run-status";
import type { FoundCommand, Trial } from "@/lib/services/commands/repository-commands";

const FIELDS = [
  { name: "setup", label: "Setup command", none: "Nothing to install was found." },
  { name: "test", label: "Test command", none: "None was found. Proofs need one that takes a test file." },
] as const;
type Name = (typeof FIELDS)[number]["name"];

interface Props {
  repositoryId: string;
  saved: Output<"getSavedCommands">;
}

export function RepositoryCommands({
  repositoryId,
  defaultOpen,
}: {
  repositoryId: string;
  defaultOpen: boolean;
}): ReactNode {
  const saved = useAppQuery("getSavedCommands", { repositoryId });
  if (!saved.data) return <QueryError query={saved} />;
  const { trial } = saved.data;
  return (
    <Fold summary="Setup and test" defaultOpen={defaultOpen || (trial !== null && isUnderWay(trial.status))}>
      <div className="flex flex-col gap-3 py-2">
        <CommandsForm repositoryId={repositoryId} saved={saved.data} />
        {trial && <TrialResult trial={trial} />}
      </div>
    </Fold>
  );
}

function originOf(found: FoundCommand | null, saved: string | null, branch: string): string | null {
  if (found?.origin.kind === "config")
    return `From .control-center.yml on ${branch}, which wins${saved ? " over the one saved here" : ""}. Change it there.`;
  if (saved) return "Saved here. Clear it to have it inferred again.";
  return found?.origin.kind === "inferred" ? `Inferred from ${found.origin.from} on ${branch}.` : null;
}

function CommandsForm({ repositoryId, saved }: Props): ReactNode {
  const found = useAppQuery("findCommands", { repositoryId }, { live: false });
  const isAdmin = useCan("admin");
  const isFixed = (name: Name): boolean => found.data?.[name]?.origin.kind === "config";
  const shown = (name: Name): string => (isFixed(name) ? null : saved[name]) ?? found.data?.[name]?.command ?? "";
  const draft = useDraft(`commands:${repositoryId}`, { setup: shown("setup"), test: shown("test") });
  const save = useCommand("saveCommands", { toastErrors: false, onSuccess: () => toast.success("Saved") });
  const start = useCommand("tryCommands");
  if (found.isPending) return <p className="text-muted">Reading the default branch…</p>;

  // An inferred command is not saved, so that it goes on following the repository's files.
  function toSave(name: Name): string {
    if (isFixed(name)) return saved[name] ?? "";
    return draft.value[name].trim() === found.data?.[name]?.command ? "" : draft.value[name];
  }
  const saveDraft = (): Promise<boolean> =>
    draft.clearAfter(save.mutateAsync({ repositoryId, setup: toSave("setup"), test: toSave("test") }));
  async function tryIt(): Promise<void> {
    if (!draft.isChanged || (await saveDraft())) start.mutate({ repositoryId });
  }
  const running = saved.trial && isUnderWay(saved.trial.status) ? saved.trial : null;

  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        void saveDraft();
      }}
    >
      <QueryError query={found} />
      {FIELDS.map(({ name, label, none }) => (
        <Field
          key={name}
          label={label}
          hint={found.data && (originOf(found.data[name], saved[name], found.data.branch) ?? none)}
        >
          <Textarea
            {...VERBATIM}
            rows={2}
            className="font-mono text-xs/5"
            readOnly={!isAdmin || isFixed(name)}
            value={isFixed(name) ? shown(name) : draft.value[name]}
            onChange={(event) => draft.change({ [name]: event.target.value })}
          />
        </Field>
      ))}
      {save.error && <Notice tone="danger">{save.error.message}</Notice>}
      {isAdmin && (
        <div className="flex flex-wrap items-center gap-2">
          <Button size="sm" loading={start.isPending || running !== null} onClick={() => void tryIt()}>
            <Play aria-hidden />
            {draft.isChanged ? "Save and try it" : "Try it"}
          </Button>
          <Button type="submit" size="sm" loading={save.isPending}>
            Save
          </Button>
          {running && <CancelButton runId={running.runId} needs="admin" />}
        </div>
      )}
    </form>
  );
}

function TrialResult({ trial: { runId, status, problem, createdAt } }: { trial: Trial }): ReactNode {
  const tone = status === "finished" ? "success" : status === "failed" ? "warning" : "info";
  return (
    <>
      {!isUnderWay(status) && (
        <Notice tone={tone}>
          Tried <RelativeTime date={createdAt} />. {problem?.split("\n")[0] ?? "The tests pass in the sandbox."}
        </Notice>
      )}
      <RunLog runId={runId} />
    </>
  );
}
