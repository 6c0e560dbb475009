"use client";

import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { usePull } from "@/components/pull/pull-context";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { CodeSpans } from "@/components/ui/code-spans";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Textarea } from "@/components/ui/input";
import { Paged } from "@/components/ui/paged";
import { isCleared, type AxisResult } from "@/lib/review/axes/axis";
import { axisName } from "./labels";
import type { Decide } from "./use-decide";

/** What a check could not examine, and the two ways on: run it again, or waive it. */
export function Gaps({ axis, passId, decide }: { axis: AxisResult; passId: string; decide: Decide | null }): ReactNode {
  const { pull } = usePull();
  const rerun = useCommand("rerunChecks");
  const canRerun = useCan("review") && pull.state === "open" && axis.axis !== "static_analysis";
  // The gaps that were open when the dialog opened: a waiver that failed shows as given until the page is refreshed.
  const [waiving, setWaiving] = useState<string[] | null>(null);
  const gaps = axis.entries?.filter(({ isGap }) => isGap) ?? [];
  if (gaps.length === 0) return null;
  const open = gaps.filter((gap) => !isCleared(gap)).map(({ id }) => id);
  const all = gaps.map(({ id }) => id);
  return (
    <div className="flex flex-col gap-2 border-t px-3 py-2">
      <Paged items={gaps} first={5} className="flex flex-col gap-1.5">
        {({ id, text }) => (
          <li key={id} className="wrap-anywhere whitespace-pre-wrap">
            <CodeSpans text={text} />
          </li>
        )}
      </Paged>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {canRerun && (
          <Button size="sm" loading={rerun.isPending} onClick={() => rerun.mutate({ passId })}>
            Run the checks again
          </Button>
        )}
        {decide && axis.gated && (
          <Button size="sm" onClick={() => (open.length > 0 ? setWaiving(open) : decide(all, null))}>
            {open.length > 0 ? "Waive…" : "Take back the waiver"}
          </Button>
        )}
      </div>
      {waiving && decide && (
        <WaiveDialog
          axis={axis.axis}
          onWaive={(reason) => decide(waiving, "waived", reason)}
          onClose={() => setWaiving(null)}
        />
      )}
    </div>
  );
}

function WaiveDialog(props: { axis: string; onWaive(reason: string): Promise<boolean>; onClose(): void }): ReactNode {
  const draft = useDraft(`waiver:${usePull().pull.id}:${props.axis}`, { reason: "" });
  const { reason } = draft.value;
  const [saving, setSaving] = useState(false);
  const [error, setError] = useState<string | null>(null);
  async function submit(): Promise<void> {
    if (reason.trim() === "") return setError("Say why this need not be checked.");
    setSaving(true);
    if (await draft.clearAfter(props.onWaive(reason.trim()))) props.onClose();
    setSaving(false);
  }
  return (
    <FormDialog
      title={`Waive ${axisName(props.axis)}`}
      description="What was not checked stops holding the verdict, until that part of the change is different."
      submitLabel="Waive"
      command={{ isPending: saving, error: null }}
      draft={draft}
      onSubmit={submit}
      onClose={props.onClose}
    >
      <Field label="Reason" hint="It is published with the review, under your name." error={error}>
        <Textarea
          rows={3}
          maxLength={500}
          value={reason}
          onChange={({ target }) => draft.change({ reason: target.value })}
        />
      </Field>
    </FormDialog>
  );
}
